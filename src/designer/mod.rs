//! The visual editor of `.dui` files.
//!
//! It names the rest of the crate as a game would, and the tests compile it as a part of theirs to hold it to that.

mod arranging;
mod canvas;
mod chrome;
mod color;
mod command;
mod details;
mod edits;
mod events;
mod fields;
mod gestures;
mod hierarchy;
mod icons;
mod keying;
mod landing;
mod lanes;
mod palette;
mod picker;
mod pointing;
mod presets;
mod quad;
mod review;
mod scope;
mod selection;
mod shaping;
mod skin;
mod stage;
mod state;
mod thumbnails;
mod timeline;
mod values;

use std::{fmt, time::Duration};

use proscenium::{
    App, Canvas, CursorMode, Data, Edited, Error, Game, GameCx, InputEvent, Project, ProjectFile, Result,
    Routed, State, Target, Theme, Ui, Widget,
    markup::{Editor, Library, NodeId},
    winit::dpi::LogicalSize,
};

use chrome::{Chrome, Status};
use command::Command;
use selection::Selection;
pub use state::Designer;

impl Designer {
    /// Opens the designer on the file at a path in one of the library's folders. If there is no such file, the first edit
    /// makes it.
    pub fn open(library: Library, path: &str) -> Result<Self> {
        let editor = Editor::open(library, path)?;
        let (stage, presets, pointing, hierarchy, details, timeline, thumbnails, status) = Default::default();
        let mut selection = Selection::default();
        selection.nodes.extend(editor.nodes().first().map(|root| root.id));
        Ok(Self {
            editor,
            stage,
            presets,
            project: None,
            selection,
            trail: Vec::new(),
            pointing,
            hierarchy,
            details,
            timeline,
            picker: None,
            thumbnails,
            status,
            chrome: None,
            is_stale: true,
        })
    }

    /// Opens the designer on one file of a project, with that project's look and sample data.
    pub fn in_project(project: Project, mut file: ProjectFile) -> Result<Self> {
        let (ui, data) = (project.ui(&mut file)?, project.sample_data(&file.path)?);
        let mut designer =
            Self::open(file.library, &file.path)?.preview(ui).resolution(project.size.x, project.size.y);
        designer.stage.data.extend(data);
        designer.project = Some(project);
        Ok(designer)
    }

    /// The UI that the class is shown in, with the game's fonts, translations, theme, scaling, bindings and globals.
    pub fn preview(mut self, ui: Ui) -> Self {
        self.stage.ui = ui;
        self
    }

    /// Gives the preview a prop or view model.
    pub fn data(mut self, name: &str, data: impl Into<Data>) -> Self {
        self.stage.data.push((name.into(), data.into()));
        self
    }

    /// Adds a theme to choose from.
    pub fn theme(mut self, name: &str, theme: Theme) -> Self {
        self.presets.add_theme(name, theme);
        self
    }

    /// The resolution that it starts with, in pixels.
    pub fn resolution(mut self, width: u32, height: u32) -> Self {
        self.presets.start_at((width, height).into());
        self
    }

    /// Opens its window, and returns when that is closed.
    pub fn run(self) -> Result<()> {
        let app = App::new(&format!("{} - Proscenium designer", self.editor.path()));
        let sizes = [(1440, 860), (1100, 600)].map(LogicalSize::<u32>::from);
        app.window(|it| it.with_inner_size(sizes[0]).with_min_inner_size(sizes[1])).run(Ui::new(), self)
    }

    /// What it edits the file with.
    pub fn editor(&self) -> &Editor {
        &self.editor
    }

    /// The UI that the class is shown in. Its pixels are those of the designer's window.
    pub fn preview_ui(&self) -> &Ui {
        &self.stage.ui
    }

    /// The node that the details are shown of, which is the one that was selected last.
    pub fn selected(&self) -> Option<NodeId> {
        self.selection.primary()
    }

    /// Every selected node, in the order in which they were selected.
    pub fn selection(&self) -> &[NodeId] {
        &self.selection.nodes
    }

    fn start(&mut self, ui: &mut Ui, cx: &GameCx) {
        ui.set_theme(skin::theme());
        ui.set_game_cursor(CursorMode::Shown);
        self.presets.learn_from(&self.stage.ui);
        // With no window nothing sleeps, and each update reads the files.
        if cx.window().is_some() {
            let outcome = self.editor.library().watch(cx.waker());
            self.report(outcome);
        }
        self.stage.show(&mut self.editor, &self.selection);
    }

    /// A change on disk wins over whatever is under way.
    fn follow_disk(&mut self) {
        if matches!(self.editor.library().reload(), Ok(false)) {
            return;
        }
        let outcome = self.editor.refresh();
        if self.report(outcome) == Some(true) {
            self.status = Status::Note("The file has changed on disk".into());
            self.details.drop_typing();
        }
        self.thumbnails = Default::default();
        self.show_file();
    }

    fn play(&mut self, cx: &mut GameCx) {
        let ui = &mut self.stage.ui;
        ui.update(Duration::from_secs_f32(cx.dt()));
        let listed = |all: &[Data]| all.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(", ");
        let mut news: Vec<_> =
            ui.drain::<Routed>().map(|it| format!("{}({})", it.name, listed(&it.arguments))).collect();
        news.extend(ui.drain::<Edited>().map(|it| format!("{} = {:?}", it.path, it.value)));
        if self.stage.has_closed() {
            news.push("The screen closed, and has been opened again".into());
            self.stage.show(&mut self.editor, &self.selection);
        }
        self.is_stale |= !news.is_empty();
        for line in news {
            self.status.log(line);
        }
        if self.stage.ui.needs_frame() {
            cx.request_frame();
        }
    }

    fn present(&mut self, ui: &mut Ui) -> Result<(), Error> {
        if self.chrome.as_ref().is_none_or(|it| it.is_playing != self.stage.is_playing) {
            if let Some(chrome) = self.chrome.take() {
                ui.close(chrome.screen);
            }
            self.chrome = Some(Chrome::open(ui, &self.editor, &self.presets, self.stage.is_playing)?);
            self.details.drop_typing();
            self.timeline.forget_widgets();
        }
        let Some(chrome) = &mut self.chrome else { return Ok(()) };
        self.is_stale |= self.stage.collect_warnings();
        if std::mem::take(&mut self.is_stale) {
            chrome.show(ui, &self.editor, &self.status, &self.stage)?;
            chrome.show_place(
                ui,
                &self.editor,
                self.trail.last().map(|visit| &*visit.path),
                self.selection.nodes.len(),
            )?;
            if !chrome.is_playing {
                // The values in the details are those of the playhead's new time.
                self.stage.ui.update(Duration::ZERO);
                self.hierarchy.show(ui, chrome.screen, &self.editor, &self.selection)?;
                self.details.show(ui, chrome.screen, &self.editor, &self.stage, &self.selection)?;
                self.timeline.show(ui, chrome.screen, &self.editor, &self.selection)?;
            }
            if let Some(picker) = &mut self.picker {
                picker.follow(ui, &self.editor, &self.stage, &self.selection)?;
            }
            self.pointing.follow(&self.editor, &self.selection);
            // The canvas may have another size now.
            ui.update(Duration::ZERO);
        }
        if !chrome.is_playing {
            self.timeline.show_playhead(ui, chrome.screen, &self.selection)?;
            let assets = ui.find::<dyn Widget>(chrome.screen, "Assets")?.id();
            let card = self.picker.as_ref().and_then(|picker| ui.get(picker.screen)).map(|card| card.id());
            for holder in card.into_iter().chain([assets]) {
                self.thumbnails.fill(ui, holder, &self.editor, self.stage.ui.theme());
            }
        }
        let canvas = ui.get(chrome.canvas).ok_or(Error::StaleHandle)?;
        if !canvas.state().contains(State::DROP_TARGET) {
            self.pointing.forget_payload();
        }
        self.stage.place(ui.size(), canvas.pixel_rect(), &self.presets);
        self.is_stale |= self.stage.collect_warnings();
        self.is_stale |= !chrome.is_playing && self.stage.review.catch_up(&mut self.stage.ui);
        chrome.show_zoom(ui, self.stage.zoom())?;
        let (marks, cursor) = self.pointing.marks(&self.stage, &self.editor, &self.selection);
        canvas::show(&mut ui.edit(chrome.canvas)?, marks, cursor);
        Ok(())
    }
}

impl Game for Designer {
    fn update(&mut self, ui: &mut Ui, cx: &mut GameCx) -> Result<()> {
        if self.chrome.is_none() {
            self.start(ui, cx);
        }
        let mut commands = ui.drain::<Command>().peekable();
        while let Some(command) = commands.next() {
            // Only the last of a frame's moves would be seen.
            if !(command.is_move() && commands.peek().is_some_and(Command::is_move)) {
                self.perform(ui, command);
            }
        }
        self.follow_disk();
        if self.stage.is_playing {
            self.play(cx);
        } else if self.play_timeline(cx.dt()) {
            cx.request_frame();
        }
        let was_stale = self.is_stale;
        let outcome = self.present(ui);
        // The panels may have something to say about what they are shown.
        if was_stale || self.is_stale {
            cx.request_frame();
        }
        self.report(outcome);
        Ok(())
    }

    fn input(&mut self, _: &mut Ui, event: &InputEvent) {
        let is_news = matches!(
            event,
            InputEvent::PadConnected(..) | InputEvent::PadDisconnected(_) | InputEvent::WindowFocus(_)
        );
        if self.stage.is_playing || is_news {
            _ = self.stage.ui.handle(event);
        }
    }

    fn device_lost(&mut self) {
        self.stage.renderer = None;
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let outcome = self.stage.draw(canvas);
        self.report(outcome);
    }
}

impl fmt::Debug for Designer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Designer({:?})", self.editor.file())
    }
}
