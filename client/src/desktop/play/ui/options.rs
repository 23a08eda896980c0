//! What can be done with the thing in hand, and nothing else.

use eframe::egui::{Align2, Context, Ui, vec2};
use lifepool_client::protocol::Area;
use lifepool_client::protocol::common::controls::Action;

use super::timeline;
use crate::desktop::look;
use crate::desktop::play::tools::FAMILIES;
use crate::desktop::play::{Play, Tool};

const TURNS: [Action; 3] = [Action::Rotate, Action::FlipAcross, Action::FlipDown];

impl Play {
    /// How far above the window's edge the bars over the dock begin.
    pub(super) fn above_dock(&self) -> f32 {
        look::BAR + if self.rewind.is_open { timeline::HEIGHT + look::GAP } else { 0.0 }
    }

    pub(super) fn show_options(&mut self, ctx: &Context) {
        let floating = self.floating.as_ref().filter(|_| self.can_paint()).map(|it| it.area());
        let (tool, selection) = (self.tool(), self.selection());
        if floating.or(selection).is_none() && tool == Tool::Hand {
            return;
        }
        look::bar(ctx, "Options", Align2::CENTER_BOTTOM, vec2(0.0, self.above_dock()), |ui| {
            if let Some(area) = floating {
                self.show_for_area(
                    ui,
                    area,
                    &[&TURNS, &[Action::Replace, Action::Draft, Action::Keep]],
                );
                self.offer_as(ui, Action::Place, |button| button.labelled(true).lit(true));
                self.offer(ui, &[Action::Dismiss]);
            } else if let Some(area) = selection {
                let (clipboard, clearing) = (
                    [Action::Cut, Action::Copy, Action::Paste],
                    [Action::ClearInside, Action::ClearOutside],
                );
                self.show_for_area(ui, area, &[&clipboard, &[Action::Lift], &TURNS, &clearing]);
                self.offer(ui, &[Action::Keep, Action::Export]);
            } else if tool == Tool::Select {
                look::readout(ui, 110.0, "Drag", "to select");
                for action in [Action::SelectAll, Action::Paste] {
                    self.offer_as(ui, action, |button| button.labelled(true).filled());
                }
            } else {
                self.show_for_tool(ui, tool);
            }
        });
    }

    fn show_for_area(&mut self, ui: &mut Ui, area: Area, groups: &[&[Action]]) {
        look::readout(ui, 90.0, &format!("{} × {}", area.width, area.height), "cells");
        for actions in groups {
            self.offer(ui, actions);
            look::divider(ui);
        }
    }

    fn show_for_tool(&mut self, ui: &mut Ui, tool: Tool) {
        if let Some(family) =
            FAMILIES.iter().find(|family| family.len() > 1 && family.contains(&tool))
        {
            self.offer(ui, &family.iter().map(|tool| tool.action()).collect::<Vec<_>>());
            if !tool.switches().is_empty() {
                look::divider(ui);
            }
        }
        if let Some(amount) = self.tools.amount(tool) {
            self.offer(ui, &[Action::Less]);
            look::readout(ui, 44.0, &amount.value.to_string(), amount.unit);
            self.offer(ui, &[Action::More]);
            look::divider(ui);
        }
        self.offer(ui, tool.switches());
    }
}
