//! Drops the second click of a double click if the first has changed what lies under the pointer.

use eframe::egui::{Context, Event, Id, LayerId, Plugin, PointerButton, Pos2, RawInput};

/// What systems allow between the two clicks, unless told otherwise.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;
const SLOP_POINTS: f32 = 5.0;
const FORBIDDEN: &str = "second click is forbidden";

/// For a click that nobody means twice, or that changes what the same place does.
pub(crate) fn forbid_second_click(ctx: &Context) {
    ctx.data_mut(|data| data.insert_temp(Id::unique(FORBIDDEN), true));
}

struct Click {
    at: Pos2,
    time: f64,
    /// What lay under it, and the dialog that was open.
    layers: [Option<LayerId>; 2],
}

/// It takes the click out of the input, so that it covers every control and the world.
#[derive(Default)]
pub(crate) struct DoubleClickGuard {
    first: Option<Click>,
    is_dropping: bool,
}

impl DoubleClickGuard {
    fn lets_through(&mut self, ctx: &Context, event: &Event, time: f64) -> bool {
        match *event {
            Event::PointerMoved(to) => {
                _ = self.first.take_if(|it| it.at.distance(to) > SLOP_POINTS)
            }
            // Whoever types in between is not double-clicking.
            Event::Key { .. } => self.first = None,
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                let layers = [ctx.layer_id_at(pos), ctx.memory(|memory| memory.top_modal_layer())];
                let forbidden =
                    ctx.data_mut(|data| data.remove_temp::<bool>(Id::unique(FORBIDDEN)));
                self.is_dropping = self.first.take().is_some_and(|first| {
                    time - first.time < DOUBLE_CLICK_SECONDS
                        && first.at.distance(pos) <= SLOP_POINTS
                        && (forbidden.is_some() || first.layers != layers)
                });
                self.first = (!self.is_dropping).then_some(Click { at: pos, time, layers });
                return !self.is_dropping;
            }
            Event::PointerButton { button: PointerButton::Primary, .. } => {
                self.first.iter_mut().for_each(|first| first.time = time);
                return !std::mem::take(&mut self.is_dropping);
            }
            _ => {}
        }
        true
    }
}

impl Plugin for DoubleClickGuard {
    fn debug_name(&self) -> &'static str {
        "DoubleClickGuard"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let time = input.time.unwrap_or_else(|| ctx.time());
        input.events.retain(|event| self.lets_through(ctx, event, time));
    }
}
