//! Tells the server which cells are needed. Each range of them is a [`Window`].

use lifepool_protocol::{Area, Request, Size, Window, common::choices::MOST_CELLS_TO_COPY};

use lifepool_protocol::limits::MAX_SIDE;

use super::{overview::mapped_area, world::World};
use crate::desktop::{net::Throttle, render::Camera};

pub(super) const VIEW_WINDOW: usize = 0;
/// While the minimap is open.
pub(super) const MINIMAP_WINDOW: usize = 1;
const MINIMAP_PIXELS: Size = Size { width: 256, height: 256 };
const SUBSCRIBE_MS: u64 = 60;

pub(super) fn can_be_copied(area: Area) -> bool {
    u64::from(area.width) * u64::from(area.height) <= MOST_CELLS_TO_COPY.into()
        && area.width.max(area.height) <= MAX_SIDE
}

#[derive(Default)]
pub(super) struct Subscription(Throttle<Vec<Window>>);

impl Subscription {
    /// For the view, the `minimap` while it is open, and a selected `area`.
    pub(super) fn update(
        &mut self,
        world: &World,
        camera: Camera,
        minimap: bool,
        area: Option<Area>,
    ) {
        let screen = world.ctx().content_rect();
        let [width, height] =
            [screen.width(), screen.height()].map(|it| (it * camera.ratio).ceil() as u32);
        let view = Window::builder().area(camera.cells_in(screen)).pixels(Size { width, height });
        let minimap = minimap
            .then(|| Window::builder().area(mapped_area(world)).pixels(MINIMAP_PIXELS).build());
        let selection = area.filter(|area| can_be_copied(*area));
        let selection = selection.map(|area| Window::builder().area(area).build());
        let windows = [view.build()].into_iter().chain(minimap).chain(selection).collect();
        if self.0.passes(world.ctx(), &windows, SUBSCRIBE_MS) {
            world.session().send(Request::Subscribe { windows });
        }
    }
}
