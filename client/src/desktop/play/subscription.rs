//! Tells the server which cells the window needs.

use lifepool_client::protocol::common::choices::MOST_CELLS_TO_COPY;
use lifepool_client::protocol::{Area, Request, Size, Window};

use super::Play;

pub(super) const VIEW_WINDOW: usize = 0;
/// While the minimap is open.
pub(super) const MINIMAP_WINDOW: usize = 1;
const MINIMAP_PIXELS: Size = Size { width: 256, height: 256 };
const SUBSCRIBE_MS: u64 = 60;

pub(super) fn can_be_copied(area: Area) -> bool {
    u64::from(area.width) * u64::from(area.height) <= MOST_CELLS_TO_COPY.into()
}

impl Play {
    pub(super) fn subscribe(&mut self) {
        let (camera, screen) = (self.viewport.camera(), self.desk.ctx.content_rect());
        let [width, height] =
            [screen.width(), screen.height()].map(|it| (it * camera.ratio).ceil() as u32);
        let view = Window::builder().area(camera.cells_in(screen)).pixels(Size { width, height });
        let minimap = self.sight.is_open.then(|| Window::builder().pixels(MINIMAP_PIXELS).build());
        let selection = self.selection().filter(|area| can_be_copied(*area));
        let selection = selection.map(|area| Window::builder().area(area).build());
        let windows = [view.build()].into_iter().chain(minimap).chain(selection).collect();
        if self.sight.windows.passes(&self.desk.ctx, &windows, SUBSCRIBE_MS) {
            self.remote.send(Request::Subscribe { windows });
        }
    }
}
