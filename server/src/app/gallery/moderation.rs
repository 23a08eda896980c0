//! What only the admin does. The routes check who is asking.

use lifepool_protocol::{ErrorCode, GalleryMode, GalleryReview, Refusal, ReviewItem};

use super::Gallery;
use super::details::describe;
use crate::access::Caller;
use crate::store::GalleryStore;

/// The next ones move up as these are dealt with.
const MOST_ITEMS: u64 = 30;
const MOST_REASONS: u64 = 10;

fn review_items(store: &GalleryStore) -> Result<(Vec<ReviewItem>, u64), Refusal> {
    let ((rows, total), mut items) = (store.to_review(MOST_ITEMS)?, Vec::new());
    for row in rows {
        let reasons =
            if row.reports > 0 { store.reasons(&row.id, MOST_REASONS)? } else { Vec::new() };
        let item = ReviewItem::builder().reports(row.reports).reasons(reasons);
        items.extend(describe(row).ok().map(|creation| item.creation(creation).build()));
    }
    Ok((items, total))
}

impl Gallery {
    pub(crate) async fn review(&self, admin: &Caller) -> Result<GalleryReview, Refusal> {
        let (items, total) = self.queries.run(&admin.allowance, review_items).await?;
        let review = GalleryReview::builder().mode(self.mode(admin).await?);
        Ok(review.mode_is_fixed(self.config.gallery.is_some()).items(items).total(total).build())
    }

    pub(crate) async fn set_mode(&self, mode: GalleryMode, admin: &Caller) -> Result<(), Refusal> {
        if self.config.gallery.is_some() {
            return Err(ErrorCode::Conflict
                .because("The server's setting `gallery` decides this. Change or remove that."));
        }
        tracing::info!(?mode, "the gallery's mode is set");
        let mode = serde_json::json!(mode).to_string();
        self.queries.run(&admin.allowance, move |store| store.set_mode(&mode)).await
    }

    pub(crate) async fn approve(&self, id: &str, admin: &Caller) -> Result<(), Refusal> {
        let row = self.row(id, admin).await?;
        self.queries.run(&admin.allowance, move |store| store.approve(&row.id)).await
    }

    pub(crate) async fn dismiss_reports(&self, id: &str, admin: &Caller) -> Result<(), Refusal> {
        let row = self.row(id, admin).await?;
        self.queries.run(&admin.allowance, move |store| store.dismiss_reports(&row.id)).await
    }
}
