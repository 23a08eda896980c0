//! What can be done with the thing in hand, and nothing else.

use eframe::egui::{Align2, Ui};
use lifepool_protocol::{Area, common::controls::Action};

use super::editor::{Editor, FAMILIES, Tool, Toolbox};
use super::{actions::Buttons, world::World};
use crate::desktop::widgets;

const TURNS: [Action; 3] = [Action::Rotate, Action::FlipAcross, Action::FlipDown];

/// `above` is how far from the window's lower edge it goes.
pub(super) fn show(world: &World, editor: &Editor, buttons: &mut Buttons, above: f32) {
    let floating = editor.selection().floating_area().filter(|_| world.can_paint());
    let (tool, selection) = (editor.tool(world), editor.selection().area(world));
    if floating.or(selection).is_none() && tool == Tool::Hand || editor.claim().is_some() {
        return;
    }
    widgets::bar(world.ctx(), "Options", Align2::CENTER_BOTTOM, above, |ui| {
        if let Some(area) = floating {
            let switches = [Action::Replace, Action::Draft, Action::Keep];
            show_for_area(ui, buttons, area, &[&TURNS, &switches]);
            buttons.show_as(ui, Action::Place, |button| button.labelled(true).lit(true));
            buttons.show(ui, &[Action::Dismiss]);
        } else if let Some(area) = selection {
            let clipboard = [Action::Cut, Action::Copy, Action::Paste];
            let clearing = [Action::ClearInside, Action::ClearOutside];
            show_for_area(ui, buttons, area, &[&clipboard, &[Action::Lift], &TURNS, &clearing]);
            buttons.show(ui, &[Action::Keep, Action::Export]);
        } else if tool == Tool::Select {
            widgets::readout(ui, 110.0, "Drag", "to select");
            for action in [Action::SelectAll, Action::Paste] {
                buttons.show_as(ui, action, |button| button.labelled(true).filled());
            }
        } else {
            show_for_tool(ui, buttons, editor.tools(), tool);
        }
    });
}

fn show_for_area(ui: &mut Ui, buttons: &mut Buttons, area: Area, groups: &[&[Action]]) {
    widgets::readout(ui, 90.0, &format!("{} × {}", area.width, area.height), "cells");
    for actions in groups {
        buttons.show(ui, actions);
        widgets::divider(ui);
    }
}

fn show_for_tool(ui: &mut Ui, buttons: &mut Buttons, tools: &Toolbox, tool: Tool) {
    if let Some(family) = FAMILIES.iter().find(|family| family.len() > 1 && family.contains(&tool))
    {
        buttons.show(ui, &family.iter().map(|tool| tool.action()).collect::<Vec<_>>());
        if !tool.switches().is_empty() {
            widgets::divider(ui);
        }
    }
    if let Some(amount) = tools.amount(tool) {
        buttons.show(ui, &[Action::Less]);
        widgets::readout(ui, 44.0, &amount.value.to_string(), amount.unit);
        buttons.show(ui, &[Action::More]);
        widgets::divider(ui);
    }
    buttons.show(ui, tool.switches());
}
