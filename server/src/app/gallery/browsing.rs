//! Reading the gallery.

use lifepool_engine::read_record;
use lifepool_protocol::{Creation, GalleryPage, Refusal};

use super::details::describe;
use super::{Gallery, checked_id, may_manage, no_such_creation};
use crate::access::Caller;
use crate::content::frozen_world::FrozenWorld;
use crate::store::{CreationFilter, PageStart};

/// Reads what a page gave as `next`.
pub(crate) fn page_start(next: &str) -> Option<PageStart> {
    let (likes, serial) = next.split_once('-')?;
    Some(PageStart { likes: likes.parse().ok()?, serial: serial.parse().ok()? })
}

impl Gallery {
    pub(crate) async fn page(
        &self,
        filter: CreationFilter,
        limit: usize,
        caller: &Caller,
    ) -> Result<GalleryPage, Refusal> {
        let (needs_approval, player) = (self.check_on(caller).await?, caller.voter());
        filter.remix_of.as_deref().map(checked_id).transpose()?;
        // One more tells whether there is another page.
        let mut rows = self
            .queries
            .run(&caller.allowance, move |store| store.page(&filter, &player, limit as u64 + 1))
            .await?;
        let has_more = rows.drain(limit.min(rows.len())..).len() > 0;
        let last = rows.last().filter(|_| has_more).map(|row| row.place);
        let next = last.map(|PageStart { likes, serial }| format!("{likes}-{serial}"));
        // A damaged creation must not take its page with it.
        let creations = rows.into_iter().filter_map(|row| describe(row).ok()).collect();
        let page = GalleryPage::builder().creations(creations).maybe_next(next);
        Ok(page.needs_approval(needs_approval).build())
    }

    /// Only its publisher and the admin see one that waits, or any while the gallery is off.
    pub(crate) async fn find(&self, id: &str, caller: &Caller) -> Result<Creation, Refusal> {
        let row = match self.row(id, caller).await {
            Ok(row) if may_manage(&row, caller) => row,
            Ok(row) if !row.is_waiting => self.check_on(caller).await.map(|_| row)?,
            other => return self.check_on(caller).await.and(other).and(Err(no_such_creation())),
        };
        describe(row)
    }

    /// Gives the means to unpack it, which may take a while.
    pub(crate) async fn fetch_world(
        &self,
        creation: &Creation,
        caller: &Caller,
    ) -> Result<impl FnOnce() -> Result<FrozenWorld, Refusal> + use<>, Refusal> {
        let id = creation.id.clone();
        let content = self.queries.run(&caller.allowance, move |store| store.content(&id)).await?;
        let content = content.ok_or_else(no_such_creation)?;
        Ok(move || read_record("This creation", Some(&content)))
    }
}
