//! Joins a class by its code.

use anyhow::Result;
use eframe::egui::Ui;
use lifepool_protocol::{
    ErrorCode, JoinClass, JoinedClass, Refusal, Role, limits::MAX_PLAYER_NAME,
};

use super::server::Server;
use crate::desktop::net::Task;
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets::{self, Button, Field};

const WIDTH: f32 = 380.0;
const REPLACED: &str = "Your earlier copy has expired or was deleted, so this is a new one.";

#[derive(Default)]
pub(super) struct ClassPage {
    code: String,
    name: String,
    /// It is asked for once the name has turned out to be taken.
    return_code: Option<String>,
    joining: Option<Task<Result<JoinedClass>>>,
    failure: Option<String>,
}

impl ClassPage {
    pub(super) fn new(services: &Services, code: &str) -> Self {
        let name = services.profile.read().name.clone().unwrap_or_default();
        Self { code: code.into(), name, ..Self::default() }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        services: &Services,
        server: &Server,
    ) -> Option<Destination> {
        ui.set_max_width(WIDTH);
        ui.add_space(widgets::GAP);
        ui.label("You get your own copy of the teacher's world. Your teacher can see it, and the class cannot.");
        let mut entered =
            Field::new("The class's code", &mut self.code).hint("___-___-___").show(ui);
        entered |=
            Field::new("Your name in the class", &mut self.name).limit(MAX_PLAYER_NAME).show(ui);
        widgets::failure(ui, self.failure.as_deref());
        if let Some(return_code) = &mut self.return_code {
            entered |= Field::new("Return code", return_code).hint("___-___").show(ui);
        }
        let is_ready =
            self.joining.is_none() && !self.code.trim().is_empty() && !self.name.trim().is_empty();
        if ui.add(Button::primary("Join").enabled(is_ready)).clicked() || entered && is_ready {
            let (api, code) = (server.api.clone(), self.code.trim().to_owned());
            let return_code = self.return_code.clone().filter(|it| !it.trim().is_empty());
            let who =
                JoinClass::builder().name(self.name.trim()).maybe_return_code(return_code).build();
            self.joining = Some(Task::start(ui, move || api.join_class(&code, &who)));
        }
        match Task::finish(&mut self.joining)? {
            Ok(joined) => {
                let url = server.url_of(&joined.world);
                services.profile.change(|data| data.world(&url).add_key(Role::Editor, &joined.key));
                Some(Destination::NewWorld(url, joined.replaced.then(|| REPLACED.into())))
            }
            Err(error) => {
                if error.downcast_ref::<Refusal>().is_some_and(|it| it.error == ErrorCode::Conflict)
                {
                    self.return_code.get_or_insert_default();
                }
                self.failure = Some(format!("{error:#}"));
                None
            }
        }
    }
}
