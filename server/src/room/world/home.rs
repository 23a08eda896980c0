//! What a healing world goes back to. The cells, size, edges and rules of that are in its timeline.

use lifepool_engine::{Edit, HealingEdit, Scene};
use lifepool_protocol::limits::MAX_SPECIES;
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Access, Refusal};

use super::settings_log::Setting;
use super::state::{WorldState, memory_for};
use crate::content::{settings, starters};

impl WorldState {
    pub(crate) fn home(&self) -> Option<&Scene> {
        self.timeline.world().home().map(|(home, _)| home)
    }

    /// What its grids take. One that heals is counted with its home and its waits, and for the size
    /// that it gets back if that is larger.
    pub(in crate::room) fn memory_for_grids(&self) -> u64 {
        let of = |Scene { grid, laws, .. }: &Scene| {
            let is_wide = laws.rules.palette().species.len() > MAX_SPECIES;
            let tree = laws.rules.palette().family.as_ref().map_or(0, |_| laws.rules.bytes());
            // An endless grid is counted with the generation before it.
            let endless = if grid.is_endless() { 2 * grid.bytes() } else { 0 };
            (memory_for(grid.size()) << u8::from(is_wide)).max(endless as u64) + tree as u64
        };
        let (own, home) = (of(self.present()), self.home().map(of));
        home.map_or(own, |home| own.max(home) * 17 / 16 + home)
    }

    /// The edit that makes the present its home.
    pub(in crate::room) fn edit_to_heal(&self) -> Edit {
        settings::healing_towards(self.present(), &self.settings)
    }

    /// Keeps a host's change from being taken back.
    pub(in crate::room) fn set_at_home(&mut self, value: Setting) {
        self.home_settings.iter_mut().for_each(|home| _ = value.clone().apply(home));
    }

    /// Keeps its cells' waits as long in seconds, whatever speed a host has set. It may edit the
    /// timeline, so no undo must be under way.
    pub(in crate::room) fn keep_healing_in_time(&mut self) {
        if let (Some((_, speed)), Some(home)) = (self.timeline.world().home(), &self.home_settings)
            && speed != home.speed
        {
            self.timeline.edit_unsigned(Edit::Healing(HealingEdit::Speed(home.speed)));
        }
    }

    /// Makes a starter world that was stored before worlds could heal grow into today's, and keeps
    /// what it held as a save. One that its admin has closed or limited is theirs, and stays as it
    /// is. Returns whether it has changed.
    pub(in crate::room) fn heal_if_old_starter(&mut self, max_side: u32) -> Result<bool, Refusal> {
        let is_public = self.settings.access == Access::Open && self.settings.reserved.is_empty();
        let starter =
            starters::position(&self.id).filter(|_| is_public && self.home_settings.is_none());
        let Some((_, scene)) = starter.map(|at| starters::ALL[at]) else { return Ok(false) };
        let (settings, starter) = settings::resolve(&starters::request(scene), max_side)?;
        const SUFFIX: &str = ", before it healed";
        let room_for_name = MAX_WORLD_NAME - SUFFIX.len();
        let name = format!("{:.room_for_name$}{SUFFIX}", self.settings.name);
        self.saves.add_for_hosts(&name, self.timeline.world().scene())?;
        self.timeline.edit_unsigned(settings::healing_towards(starter.scene(), &settings));
        self.settings.brush = settings.brush.clone();
        self.home_settings = Some(settings);
        Ok(true)
    }
}
