//! Shows the labels that are pinned to the world.

use eframe::egui::{Rect, Role, Sense, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::world::World;
use crate::desktop::{render::Camera, render::middle_of_cell, widgets};

const PIN_RADIUS: f32 = 3.5;

pub(super) fn show(ui: &Ui, world: &World, camera: Camera) {
    if world.rewind.is_in_past() {
        return;
    }
    for label in &world.labels {
        let pin = camera.to_screen(middle_of_cell(label.at));
        ui.painter().circle(pin, PIN_RADIUS, widgets::TEXT, Stroke::new(1.0, widgets::ON_BRIGHT));
        widgets::paint_tag(ui.painter(), pin + vec2(6.0, -22.0), &label.text, widgets::TEXT);
        // For screen readers. It takes no clicks, so the brush goes through.
        let place = Rect::from_center_size(pin, Vec2::splat(2.0 * PIN_RADIUS));
        ui.interact(place, ui.scope_id().with(label.id), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &label.text));
    }
}
