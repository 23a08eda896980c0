//! What pupils do: join, come back, and hand in.

use lifepool_engine::read_record;
use lifepool_protocol::limits::{MAX_NOTE, MAX_PLAYER_NAME, MAX_WORLD_NAME, RETURN_CODE_LENGTH};
use lifepool_protocol::{
    Access, ErrorCode, JoinClass, Play, Pupil, PupilAssignment, Refusal, WorldInfo,
};

use super::codes::{new_code, read_code};
use super::{Class, Classes, Details, no_such_class};
use crate::access::{self, Caller, KeyDigest, fingerprint};
use crate::config::limit_note;
use crate::content::frozen_world::FrozenWorld;
use crate::limits::{Allowance, Resource};
use crate::room::WorldState;
use crate::store::{ClassStore, PupilRow};
use crate::util::{names, unix_time};

/// How many browsers find one pupil's copy without the return code.
const MOST_PLAYERS: usize = 4;

/// Nothing for somebody who shows no secret, as all of those are one author.
fn player_of(caller: &Caller) -> Option<String> {
    (caller.author.0 != fingerprint("")).then(|| format!("{:x}", caller.author.0))
}

fn check_return_code(pupil: &Pupil, typed: Option<&str>, caller: &Caller) -> Result<(), Refusal> {
    let Some(typed) = typed else {
        return Err(ErrorCode::Conflict.because(format!(
            "{} has joined already. If that is you, give your return code. If not, add something to your name.",
            pupil.name
        )));
    };
    let refuse = |message| ErrorCode::Unauthorized.because(message);
    let code =
        read_code("A return code", typed, RETURN_CODE_LENGTH).map_err(|why| refuse(why.message))?;
    caller.allowance.check(Resource::WrongCodes)?;
    if KeyDigest::of(&code).matches(KeyDigest::of(&pupil.return_code)) {
        return Ok(());
    }
    caller.allowance.spend(Resource::WrongCodes, 1.0);
    Err(refuse(format!(
        "That is not the return code of {}. Your teacher can look it up.",
        pupil.name
    )))
}

impl Class {
    pub(super) fn joined_by(&self, caller: &Caller) -> impl Iterator<Item = &PupilRow> {
        let player = player_of(caller);
        self.pupils
            .iter()
            .filter(move |it| player.as_ref().is_some_and(|own| it.players.contains(own)))
    }
}

impl Classes {
    /// The pupil that `request` means. A new one has no world, and is not stored yet.
    pub(crate) async fn identify(
        &self,
        class: &Class,
        request: &JoinClass,
        caller: &Caller,
    ) -> Result<PupilRow, Refusal> {
        if class.row.is_closed {
            return Err(no_such_class());
        }
        let name = names::checked(&request.name, MAX_PLAYER_NAME)?;
        let (plain_name, player) = (names::normalized(&name), player_of(caller));
        let return_code = request.return_code.as_deref().filter(|code| !names::is_blank(code));
        let known = class.pupils.iter().find(|it| names::normalized(&it.pupil.name) == plain_name);
        let Some(mut row) = known.cloned() else {
            self.admit_newcomer(class, &name, return_code)?;
            let pupil = Pupil::builder().id(access::token::<10>()?).name(name).note("");
            let pupil = pupil.return_code(new_code(RETURN_CODE_LENGTH)?).build();
            return Ok(PupilRow { pupil, world: String::new(), players: Vec::from_iter(player) });
        };
        if !player.as_ref().is_some_and(|own| row.players.contains(own)) {
            check_return_code(&row.pupil, return_code, caller)?;
            row.players = player.into_iter().chain(row.players).take(MOST_PLAYERS).collect();
            let (code, row) = (class.row.code.clone(), row.clone());
            self.queries
                .run(&caller.allowance, move |store| store.set_players(&code, &row))
                .await?;
        }
        Ok(row)
    }

    fn admit_newcomer(
        &self,
        class: &Class,
        name: &str,
        return_code: Option<&str>,
    ) -> Result<(), Refusal> {
        let most = self.config.limits.pupils_per_class;
        if return_code.is_some() {
            let message =
                format!("Nobody has joined as {name}. Type your name as you did the first time.");
            return Err(ErrorCode::NotFound.because(message));
        }
        if class.pupils.len() >= most as usize {
            let limit = limit_note("pupils-per-class", most);
            return Err(ErrorCode::Full.because(format!("This class is full {limit}.")));
        }
        Ok(())
    }

    /// Gives the means to make a pupil's copy, which for a large world takes a while.
    pub(crate) async fn copier(
        &self,
        class: &Class,
        pupil: &Pupil,
        caller: &Caller,
    ) -> Result<impl FnOnce() -> Result<WorldState, Refusal> + use<>, Refusal> {
        let (row, code, max_side) =
            (class.row.clone(), class.row.code.clone(), self.config.max_side);
        let content =
            self.queries.run(&caller.allowance, move |store| store.content(&code)).await?;
        let (content, Details { title, task, .. }) =
            (content.ok_or_else(no_such_class)?, &class.details);
        let name = format!("{}: {title}", pupil.name).chars().take(MAX_WORLD_NAME).collect();
        let words = [name, task.clone()];
        Ok(move || {
            let world: FrozenWorld = read_record("This assignment", Some(&content))?;
            let mut thawed = world.into_world(words, &Play::default(), max_side)?;
            let settings = &mut thawed.settings;
            (settings.access, settings.class) = (Access::Private, Some(row.code));
            (settings.frozen, settings.paused) = (row.is_frozen, settings.paused || row.is_frozen);
            // With no source it has no record, whose solution a pupil could watch.
            WorldState::of_thawed(thawed, None)
        })
    }

    /// Makes `world` the pupil's copy. Gives false if they or the class have changed since they were read.
    pub(crate) async fn assign_copy(
        &self,
        class: &Class,
        pupil: &PupilRow,
        world: &str,
    ) -> Result<bool, Refusal> {
        let (class, pupil, world) = (class.row.clone(), pupil.clone(), world.to_owned());
        let most = self.config.limits.pupils_per_class.into();
        let assign = move |store: &ClassStore| match pupil.world.is_empty() {
            true => store.add_pupil(&class, &PupilRow { world, ..pupil }, most),
            false => store.replace_copy(&class, &pupil, &world),
        };
        // The world is made already, so no limit may refuse this.
        self.queries.run(&Allowance::default(), assign).await
    }

    pub(crate) async fn assignment_in(
        &self,
        world: &WorldInfo,
        caller: &Caller,
    ) -> Result<PupilAssignment, Refusal> {
        let no_copy = || ErrorCode::Conflict.because("This world is no pupil's copy.");
        let code = world.class.clone().ok_or_else(no_copy)?;
        let class = self.read(code, &caller.allowance).await?.ok_or_else(no_copy)?;
        let row = class.pupils.iter().find(|it| it.world == world.id).ok_or_else(no_copy)?;
        Ok(PupilAssignment::builder()
            .assignment(class.describe(caller))
            .pupil(row.pupil.clone())
            .build())
    }

    /// Handing in again replaces the note and the time.
    pub(crate) async fn hand_in(
        &self,
        world: &WorldInfo,
        note: &str,
        caller: &Caller,
    ) -> Result<PupilAssignment, Refusal> {
        let mut work = self.assignment_in(world, caller).await?;
        work.pupil.handed_in = Some(unix_time());
        work.pupil.note = names::paragraph("A note", note, MAX_NOTE)?;
        let (code, pupil) = (work.assignment.code.clone(), work.pupil.clone());
        self.queries.run(&caller.allowance, move |store| store.hand_in(&code, &pupil)).await?;
        Ok(work)
    }
}
