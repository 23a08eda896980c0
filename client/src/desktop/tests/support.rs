use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{
    DroppedFile, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Role, Ui, UiBuilder,
    vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use lifepool_client::{Identity, Session, WorldUrl};
use lifepool_protocol::{Created, Intent, NewWorld};
use tempfile::TempDir;

use crate::desktop::app::{App, Screen};
use crate::desktop::local_server::{LocalServer, Setup};
use crate::desktop::net::Api;
use crate::desktop::play::{PlayScreen, World};
use crate::desktop::profile::Profile;
use crate::desktop::render::middle_of_cell;
use crate::desktop::services::Services;
use crate::target::Target;

pub(super) const TIMEOUT: Duration = Duration::from_secs(60);

/// The real server, which is killed when this is dropped.
pub(super) struct Server {
    pub(super) origin: String,
    child: Child,
    data: TempDir,
}

pub(super) fn built(program: &str) -> PathBuf {
    let name = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    std::env::current_exe().unwrap().parent().unwrap().with_file_name(name)
}

fn launch(address: &str, data: &Path) -> (Child, String) {
    let mut command = Command::new(built("lifepool"));
    command.args(["--listen", address, "--data"]).arg(data).stdout(Stdio::piped());
    let mut child = command.spawn().expect("build the server first: cargo build --workspace");
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let link = lines.find(|line| line.contains("http://")).unwrap();
    (child, format!("http://{}", link.split('/').nth(2).unwrap()))
}

impl Server {
    pub(super) fn start() -> Self {
        let data = TempDir::new().unwrap();
        let (child, origin) = launch("127.0.0.1:0", data.path());
        Self { origin, child, data }
    }

    pub(super) fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// It keeps its connections and answers nothing, as over a very slow link.
    #[cfg(unix)]
    pub(super) fn freeze(&self, is_frozen: bool) {
        let signal = if is_frozen { "-STOP" } else { "-CONT" };
        let script = format!("kill {signal} {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
    }

    /// Runs it at another port for as long as `visit` takes.
    pub(super) fn start_elsewhere(&mut self, visit: impl FnOnce(&str)) {
        let origin;
        (self.child, origin) = launch("127.0.0.1:0", self.data.path());
        visit(&origin);
        self.kill();
    }

    pub(super) fn start_again(&mut self) {
        self.child = launch(self.origin.trim_start_matches("http://"), self.data.path()).0;
    }

    /// 24 by 12 cells, and paused.
    pub(super) fn create(&self, change: impl FnOnce(&mut NewWorld)) -> (WorldUrl, Created) {
        let mut request =
            NewWorld::builder().name("Pond").width(24).height(12).paused(true).build();
        change(&mut request);
        let created =
            Api::new(&self.origin.parse().unwrap(), "tests".into()).create(&request).unwrap();
        (format!("{}/w/{}", self.origin, created.id).parse().unwrap(), created)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Another player, with no window.
pub(super) struct Friend {
    runtime: tokio::runtime::Runtime,
    session: Session,
}

impl Friend {
    pub(super) fn join(url: &WorldUrl) -> Self {
        Self::try_to_join(url).unwrap()
    }

    pub(super) fn try_to_join(url: &WorldUrl) -> Result<Self, lifepool_client::Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let joining = Session::join(url.clone(), Identity::builder().name("Ben").build());
        Ok(Self { session: runtime.block_on(joining)?, runtime })
    }

    pub(super) fn is_refused(&mut self, window: &mut TestApp) {
        window.until(|_| {
            let slice = async {
                tokio::time::timeout(Duration::from_millis(10), self.session.until(|_| false)).await
            };
            self.runtime.block_on(slice).is_ok()
        });
    }

    pub(super) fn apply(&mut self, intent: impl Into<Intent>) {
        self.runtime.block_on(self.session.apply(intent)).unwrap();
    }

    pub(super) fn wait_until_saved(&mut self) {
        self.runtime.block_on(self.session.until(Session::is_saved)).unwrap();
    }

    /// The window keeps running meanwhile.
    #[track_caller]
    pub(super) fn until(&mut self, window: &mut TestApp, predicate: impl Fn(&Session) -> bool) {
        window.until(|_| {
            let slice = async {
                tokio::time::timeout(Duration::from_millis(10), self.session.until(&predicate))
                    .await
            };
            self.runtime.block_on(slice).is_ok_and(|outcome| outcome.is_ok())
        });
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

pub(super) struct TestApp {
    pub(super) harness: Harness<'static, Option<App>>,
    pub(super) clipboard: String,
    pub(super) title: String,
}

/// A window in a new world of a new server.
pub(super) fn playing() -> (Server, WorldUrl, TestApp) {
    let server = Server::start();
    let (url, _) = server.create(|_| ());
    let mut window = TestApp::open(Profile::default(), Some(url.clone()));
    window.sees("The world");
    (server, url, window)
}

impl TestApp {
    pub(super) fn open(profile: Profile, world: Option<WorldUrl>) -> Self {
        Self::open_with(profile, Setup::default(), world.map(Target::World))
    }

    pub(super) fn open_with(profile: Profile, local: Setup, target: Option<Target>) -> Self {
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(1.0 / 60.0);
        let frame = |ui: &mut Ui, app: &mut Option<App>| {
            let Some(app) = app else { return };
            // The harness's own `Ui` has a margin.
            let whole = UiBuilder::new().max_rect(ui.ctx().viewport_rect());
            app.update();
            app.show(&mut ui.new_child(whole));
        };
        let mut harness = builder.build_ui_state(frame, None);
        let (ctx, local) = (harness.ctx.clone(), LocalServer::new(local));
        let services = Services { ctx, profile, local, uses_other_programs: false };
        *harness.state_mut() = Some(App::new(services, target));
        let mut window = Self { harness, clipboard: String::new(), title: String::new() };
        window.step();
        window
    }

    pub(super) fn step(&mut self) {
        self.harness.step();
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            if let eframe::egui::ViewportCommand::Title(title) = command {
                self.title.clone_from(title);
            }
        }
    }

    /// Each event has a frame of its own, and then one more passes, in which new panels settle.
    pub(super) fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        for event in events {
            self.harness.input_mut().events.push(event);
            self.step();
        }
        self.step();
    }

    #[track_caller]
    pub(super) fn until(&mut self, mut predicate: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !predicate(self) {
            assert!(start.elapsed() < TIMEOUT, "waited in vain, with on show: {:#?}", self.texts());
            self.step();
            std::thread::park_timeout(Duration::from_millis(5));
        }
    }

    fn texts(&self) -> Vec<String> {
        let nodes = self.harness.query_all_by(|_| true).map(|node| node.accesskit_node());
        nodes.flat_map(|node| [node.label(), node.value()]).flatten().collect()
    }

    pub(super) fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub(super) fn sees(&mut self, text: &str) {
        self.until(|window| window.shows(text));
        self.send([]);
    }

    /// Waits for the topmost button of this name to be enabled.
    #[track_caller]
    pub(super) fn click(&mut self, label: &str) -> Pos2 {
        let mut place = None;
        self.until(|window| {
            let mut buttons = window.harness.query_all_by_role_and_label(Role::Button, label);
            let now =
                buttons.rfind(|it| !it.accesskit_node().is_disabled()).map(|it| it.rect().center());
            std::mem::replace(&mut place, now) == now && now.is_some()
        });
        self.press_along(&[place.unwrap()], PointerButton::Primary);
        place.unwrap()
    }

    #[track_caller]
    pub(super) fn double_click(&mut self, label: &str) {
        let place = self.click(label);
        self.press_at_once(&[place], PointerButton::Primary);
    }

    /// Lets the window's clock run on.
    pub(super) fn rest(&mut self, seconds: f64) {
        self.harness.input_mut().time = Some(self.harness.ctx.time() + seconds);
        self.send([]);
    }

    #[track_caller]
    pub(super) fn value_of(&self, label: &str) -> Option<String> {
        let is_field = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
        self.harness.query_all_by_label(label).rfind(is_field)?.accesskit_node().value()
    }

    /// Replaces the text of a field or a number.
    #[track_caller]
    pub(super) fn fill(&mut self, label: &str, text: &str) {
        self.sees(label);
        let is_field = |node: &egui_kittest::Node| node.accesskit_node().role() != Role::Label;
        self.harness.query_all_by_label(label).rfind(is_field).unwrap().focus();
        self.send([]);
        self.keys("Ctrl+A");
        self.send([Event::Text(text.into())]);
    }

    /// Presses each of `"Ctrl+Z 5 Space"`.
    pub(super) fn keys(&mut self, keys: &str) {
        for chord in keys.split(' ') {
            let key = Key::from_name(chord.rsplit('+').next().unwrap()).unwrap();
            let modifiers = Modifiers {
                command: chord.contains("Ctrl+"),
                shift: chord.contains("Shift+"),
                ..Modifiers::NONE
            };
            let event = |pressed| Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: false,
                modifiers,
            };
            self.send([event(true), event(false)]);
        }
    }

    fn screen(&self) -> &Screen {
        &self.harness.state().as_ref().unwrap().screen
    }

    fn play(&self) -> (&World, &PlayScreen) {
        let Screen::Playing(world, screen) = self.screen() else { panic!("in no world") };
        (world, screen)
    }

    pub(super) fn world(&self) -> &World {
        self.play().0
    }

    pub(super) fn world_id(&self) -> Option<String> {
        let is_playing = matches!(self.screen(), Screen::Playing(..));
        is_playing.then(|| self.world().info.id.clone())
    }

    fn point_of(&self, cell: [i32; 2]) -> Pos2 {
        self.play().1.viewport().camera().to_screen(middle_of_cell(cell))
    }

    pub(super) fn hover(&mut self, cell: [i32; 2]) {
        self.send([Event::PointerMoved(self.point_of(cell))]);
    }

    pub(super) fn drag(&mut self, cells: &[[i32; 2]]) {
        self.drag_with(cells, PointerButton::Primary);
    }

    pub(super) fn drag_with(&mut self, cells: &[[i32; 2]], button: PointerButton) {
        self.press_along(
            &cells.iter().map(|cell| self.point_of(*cell)).collect::<Vec<_>>(),
            button,
        );
    }

    pub(super) fn press_along(&mut self, points: &[Pos2], button: PointerButton) {
        // The mouse comes from elsewhere, so this is not the second half of a double click.
        self.send([Event::PointerMoved(points[0] + vec2(0.0, 8.0))]);
        self.press_at_once(points, button);
    }

    pub(super) fn press_at_once(&mut self, points: &[Pos2], button: PointerButton) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send([Event::PointerMoved(points[0]), press(points[0], true)]);
        self.send(points[1..].iter().copied().map(Event::PointerMoved));
        self.send([press(points[points.len() - 1], false)]);
    }

    pub(super) fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
        self.send([]);
    }

    /// As `"3,5 .A./..A/AAA"`: the top left of the box around all cells, and its rows.
    pub(super) fn picture(&self) -> String {
        let replica = &self.world().replica;
        let all =
            (0..replica.size().height).flat_map(|y| (0..replica.size().width).map(move |x| (x, y)));
        let (xs, ys): (Vec<_>, Vec<_>) = all.filter(|(x, y)| replica.get(*x, *y) != 0).unzip();
        let Some((left, right)) = xs.iter().min().zip(xs.iter().max()) else {
            return "nothing".into();
        };
        let row = |y| {
            (*left..=*right)
                .map(|x| char::from(b".ABCDEFGHIJKLMNO"[usize::from(replica.get(x, y))]))
                .collect()
        };
        let rows: Vec<String> = (ys[0]..=ys[ys.len() - 1]).map(row).collect();
        format!("{left},{} {}", ys[0], rows.join("/"))
    }

    #[track_caller]
    pub(super) fn has_cells(&mut self, picture: &str) {
        self.until(|window| window.world_id().is_some());
        let start = Instant::now();
        self.until(|window| window.picture() == picture || start.elapsed() > TIMEOUT / 2);
        assert_eq!(self.picture(), picture);
        self.until(|window| window.world().session().unanswered() == 0);
    }
}
