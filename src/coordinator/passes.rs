//! The passes that bring the display list up to date, in their order, and the one loop that runs them.

use smallvec::SmallVec;

use super::Coordinator;
use crate::{
    diagnostic::Code,
    focus,
    input::PlayerId,
    layout,
    routing::{Prompts, drags, overlays},
    screens::ScreenId,
    tree::{Attachment, Edit, Event, Message, Pass, PendingAttachment, Retention, WidgetId},
};

/// One step of [`PASSES`].
struct PassEntry {
    name: Pass,
    has_work: Trigger,
    run: fn(&mut Coordinator),
}

/// When a pass has work.
#[derive(Clone, Copy)]
enum Trigger {
    /// While this says so, which mostly means that its queue is not empty.
    While(fn(&Coordinator) -> bool),
    /// Whenever a widget may have moved, come or gone since it last ran.
    AfterChanges,
}

use Trigger::{AfterChanges, While};

/// Every pass, in order. The first that has work always runs next, so each pass finds those before it at rest.
#[rustfmt::skip]
const PASSES: [PassEntry; 19] = [
    entry(Pass::Bind, While(|it| !it.tree.dirty.instances.is_empty()), Coordinator::bind),
    entry(Pass::Attach, While(|it| !it.tree.requests.attachments.is_empty() || it.tree.due_stagger().is_some()), Coordinator::attach),
    entry(Pass::Extend, While(|it| it.extensions.is_stale()), Coordinator::extend),
    entry(Pass::Style, While(|it| !it.tree.dirty.style.is_empty()), |it| it.tree.restyle()),
    entry(Pass::Arrange, While(Coordinator::must_arrange), |it| it.tree.arrange()),
    entry(Pass::Layout, While(|it| !it.tree.dirty.layout.is_empty()), |it| layout::run(&mut it.tree)),
    entry(Pass::Screens, While(Coordinator::must_reconcile), Coordinator::reconcile),
    entry(Pass::Construct, While(Coordinator::must_construct), Coordinator::construct),
    entry(Pass::Focus, While(|it| it.tree.dirty.focus || !it.tree.requests.focus.is_empty()), Coordinator::repair_focus),
    entry(Pass::Prompts, While(|it| it.input.is_stale || it.players.has_changed()), |it| it.route(Prompts::update)),
    entry(Pass::Scroll, While(Coordinator::must_scroll), Coordinator::scroll),
    entry(Pass::Selection, AfterChanges, Coordinator::follow_selections),
    entry(Pass::Typing, AfterChanges, |it| it.route(|router, cx| router.typing_mut().update(cx))),
    entry(Pass::Overlay, AfterChanges, |it| it.route(|_, cx| overlays::update_overlays(cx))),
    entry(Pass::Paint, While(|it| !it.tree.dirty.paint.is_empty()), |it| it.composer.paint(&mut it.tree, &mut it.input)),
    entry(Pass::Compose, While(|it| it.tree.dirty.drawing_order || it.composer.is_behind(&it.tree)), Coordinator::compose),
    entry(Pass::Drag, AfterChanges, |it| it.route(|router, cx| drags::update_drags(router, cx))),
    entry(Pass::Hover, AfterChanges, Coordinator::follow_hover),
    entry(Pass::Finish, While(Coordinator::must_finish), Coordinator::finish),
];

const fn entry(name: Pass, has_work: Trigger, run: fn(&mut Coordinator)) -> PassEntry {
    PassEntry { name, has_work, run }
}

/// Widgets that keep giving each other work are cut off after this many runs of a pass. A screen that opens takes
/// about 20, and each level of lists inside lists a few more.
const MOST_RUNS: usize = 512;

/// The passes that follow changes call the game's code, which may change something each time, as a button does that
/// shrinks away from the mouse. So each runs only this often before the UI counts as settled.
const MOST_FOLLOW_UPS: u8 = 6;

/// What the loop remembers about the passes.
#[derive(Default)]
pub(super) struct Schedule {
    /// For each pass, the tree's count of changes when it last ran.
    changes_seen: [u64; PASSES.len()],
    /// How often each pass has run while the UI is being settled.
    runs: [u8; PASSES.len()],
    /// Whether widgets have been arranged, and layout has not had its turn since.
    is_layout_owed: bool,
}

/// The loop.
impl Coordinator {
    /// Runs the passes until none has work. With nothing changed, this is a few comparisons.
    #[inline]
    pub fn settle(&mut self) {
        if self.has_work() {
            self.settle_until(Pass::Finish);
        }
    }

    /// Runs the passes up to `last` until none of those has work.
    pub fn settle_until(&mut self, last: Pass) {
        self.surviving_panics(|this| {
            this.tree.nodes.drop_orphans();
            this.tree.dirty.revision += 1;
            // A reader that no longer asks must not make the list grow for ever. One that comes back starts afresh.
            let widgets = this.tree.nodes.len();
            this.tree.dirty.undescribed.take_if(|undescribed| undescribed.len() > 2 * widgets);
            // Whatever gave a pass work may also concern those that follow changes.
            this.tree.note_change();
            this.schedule.is_layout_owed = false;
            this.run_passes(PASSES.partition_point(|pass| pass.name <= last));
            this.schedule.runs.fill(0);
        });
    }

    pub(super) fn has_work(&self) -> bool {
        (0..PASSES.len()).any(|index| self.pass_has_work(index))
    }

    /// Runs the first `count` passes.
    fn run_passes(&mut self, count: usize) {
        for _ in 0..MOST_RUNS {
            match (0..count).find(|&index| self.pass_has_work(index)) {
                Some(index) => self.run_pass(index),
                None => return self.schedule.changes_seen[..count].fill(self.tree.dirty.changes),
            }
        }
        // The pass that will not rest has kept those after it waiting, and the frame must still be drawn.
        for index in 0..count {
            if self.pass_has_work(index) {
                self.run_pass(index);
            }
        }
        self.report_unsettled();
    }

    fn pass_has_work(&self, index: usize) -> bool {
        match PASSES[index].has_work {
            While(has_work) => has_work(self),
            AfterChanges => {
                self.schedule.changes_seen[index] != self.tree.dirty.changes
                    && self.schedule.runs[index] < MOST_FOLLOW_UPS
            }
        }
    }

    fn run_pass(&mut self, index: usize) {
        let PassEntry { name, run, .. } = PASSES[index];
        let _span = (!name.has_report()).then(|| name.span(0).entered());
        run(self);
        let schedule = &mut self.schedule;
        schedule.changes_seen[index] = self.tree.dirty.changes;
        schedule.runs[index] = schedule.runs[index].saturating_add(1);
        if name >= Pass::Arrange {
            schedule.is_layout_owed = name == Pass::Arrange;
        }
    }

    /// Names the first pass that still has work, and the widget that it would visit next.
    fn report_unsettled(&self) {
        let Some(index) = (0..PASSES.len()).find(|&index| self.pass_has_work(index)) else { return };
        let pass = PASSES[index].name;
        let fault = format!(
            "the {pass:?} pass does not settle, since this keeps changing; the rest waits for the next update"
        );
        match self.first_waiting(pass) {
            Some(widget) => self.tree.warn(widget, Code::NotSettled, fault),
            None => self.tree.diagnostics.warn(Code::NotSettled, format!("the UI: {fault}")),
        }
    }

    fn first_waiting(&self, pass: Pass) -> Option<WidgetId> {
        let (dirty, requests) = (&self.tree.dirty, &self.tree.requests);
        match pass {
            Pass::Bind => dirty.instances.stale.first().copied(),
            Pass::Attach => requests.attachments.first().map(|pending| pending.widget),
            Pass::Style => dirty.style.first().copied(),
            Pass::Arrange => dirty.arrange.first().copied(),
            Pass::Layout => dirty.layout.first().copied(),
            Pass::Construct => requests.start.first().or(requests.wake.first()).copied(),
            Pass::Focus => requests.focus.first().map(|&(widget, _)| widget),
            Pass::Scroll => requests.reveal.first().copied(),
            _ => None,
        }
    }
}

/// The passes that have no module of their own.
impl Coordinator {
    pub(super) fn bind(&mut self) {
        if !self.tree.dirty.instances.is_empty() {
            let timer = self.tree.stats.profile.start(Pass::Bind, &self.tree.dirty.instances.stale);
            self.surviving_panics(|this| this.class_cx().run());
            self.tree.stats.profile.stop(timer);
        }
    }

    /// Hands each attachment to whoever carries it out, and fills new extension points, which may bring more.
    pub(super) fn attach(&mut self) {
        while let Some(widget) = self.tree.due_stagger()
            && let Some(waiting) = self.tree.animations.waiting_staggers.remove(&widget)
        {
            self.adopt(
                widget,
                Attachment::Play { timeline: waiting.timeline, stagger: Some(waiting.interval) },
            );
        }
        while !self.tree.requests.attachments.is_empty() {
            for PendingAttachment { widget, attachment } in
                std::mem::take(&mut self.tree.requests.attachments)
            {
                self.adopt(widget, attachment);
            }
            self.extensions.fill(&mut self.tree);
            self.input.is_stale = true;
        }
    }

    fn adopt(&mut self, widget: WidgetId, attachment: Attachment) {
        let bindings = self.router.bindings_mut();
        match attachment {
            Attachment::AddBinding(binding) => bindings.add(widget, binding),
            Attachment::ReplaceBinding(binding) => bindings.replace(widget, binding),
            Attachment::RemoveBindings(action) => bindings.remove(widget, action),
            Attachment::RemoveAllBindings => bindings.remove_all(widget),
            Attachment::WatchInput => self.router.prompts_mut().watch(widget),
            Attachment::WatchStart => self.tree.requests.start.push(widget),
            Attachment::ExtensionPoint(point) => self.extensions.add_point(&self.tree, widget, point),
            Attachment::Warn { code, message } => self.tree.warn(widget, code, message),
            Attachment::Play { timeline, stagger } => {
                let play = |mut edit: Edit| match stagger {
                    Some(interval) => edit.stagger(&timeline, interval).err(),
                    None => edit.play(&timeline).err(),
                };
                if let Some(error) = self.tree.edit(widget).ok().and_then(play) {
                    self.tree.warn(widget, Code::NotShown, format!("a timeline cannot be played: {error}"));
                }
            }
        }
    }

    /// Acts on the registrations that have been made and dropped.
    pub(super) fn extend(&mut self) {
        // Each further round is for a callback that has dropped a registration, so the rounds end.
        while self.extensions.take_stale() {
            let disabled = self.features.take_disabled();
            if !disabled.is_empty() {
                let feature_of = |screen: ScreenId| self.hooks.get(&screen)?.feature;
                self.screens
                    .close(|screen| feature_of(screen.id).is_some_and(|feature| disabled.contains(&feature)));
                self.reconcile();
            }
            self.extensions.sync(&mut self.tree);
        }
        self.attach();
    }

    /// A widget arranges by the sizes of its children, so layout gets a turn between two runs of the arrange pass.
    fn must_arrange(&self) -> bool {
        let waits_for_layout = self.schedule.is_layout_owed && !self.tree.dirty.layout.is_empty();
        !self.tree.dirty.arrange.is_empty() && !waits_for_layout
    }

    fn must_reconcile(&self) -> bool {
        (self.reconciler.is_pending || self.tree.dirty.screens) && !self.reconciler.is_stalled()
    }

    fn must_construct(&self) -> bool {
        !(self.classes.is_idle() && self.tree.requests.start.is_empty() && self.tree.requests.wake.is_empty())
    }

    /// Tells new widgets and the controllers of new instances that they have come to life, and wakes the widgets that have asked.
    fn construct(&mut self) {
        // A widget that a press has woken may ask which device that came from.
        if !self.tree.requests.wake.is_empty() && self.players.has_changed() {
            self.route(Prompts::update);
        }
        let started =
            std::mem::take(&mut self.tree.requests.start).into_iter().map(|widget| (widget, Event::Started));
        let woken =
            std::mem::take(&mut self.tree.requests.wake).into_iter().map(|widget| (widget, Event::Woken));
        for (widget, event) in started.chain(woken) {
            if let Some(player) = self.tree.player_of(widget) {
                self.route(|_, cx| cx.dispatch(widget, event, player));
            }
        }
        self.class_cx().construct();
        self.deliver_for_classes();
    }

    /// Grants the requests for focus, and keeps the promise that an active screen with a usable control has focus.
    fn repair_focus(&mut self) {
        for (widget, asker) in std::mem::take(&mut self.tree.requests.focus) {
            if let Some(screen) =
                self.screens.around(&self.tree, widget).filter(|screen| !screen.is_logical())
            {
                let player = asker.filter(|&asker| screen.seats(asker)).unwrap_or(screen.player);
                self.select(screen.id, player, |mode, cx| mode.select_widget(cx, widget));
            }
        }
        self.tree.dirty.focus = false;
        let mut changed = SmallVec::<[WidgetId; 4]>::new();
        for root in self.tree.roots.values_mut() {
            if std::mem::take(&mut root.controls_changed) {
                changed.push(root.frame);
            }
        }
        if changed.is_empty() {
            return;
        }
        let timer = self.tree.stats.profile.start(Pass::Focus, &changed);
        self.router.bindings_mut().prune(&self.tree);
        self.extensions.prune(&self.tree);
        self.route(|router, cx| router.release_unusable_widgets(cx));
        for player in self.players.ids() {
            if let Some(screen) = self
                .screens
                .selecting_on(player)
                .filter(|screen| changed.iter().any(|&top| self.tree.frame_of(top) == Some(screen.id.0)))
            {
                self.select(screen.id, player, |mode, cx| mode.restore(cx));
            }
        }
        self.tree.stats.profile.stop(timer);
    }

    fn must_scroll(&self) -> bool {
        !(self.tree.dirty.scroll.is_empty() && self.tree.requests.reveal.is_empty())
    }

    fn scroll(&mut self) {
        self.tree.clamp_scrolling();
        for widget in std::mem::take(&mut self.tree.requests.reveal) {
            focus::reveal(&mut self.tree, widget);
        }
    }

    fn follow_selections(&mut self) {
        self.refresh_selections();
        self.move_cursors(0.0);
    }

    fn compose(&mut self) {
        if self.tree.dirty.drawing_order {
            self.order_roots();
        }
        self.tree.start_glides();
        self.composer.compose(&mut self.tree);
    }

    fn follow_hover(&mut self) {
        if self.composer.take_has_moved() {
            self.route(|router, cx| router.follow_hover(cx));
        }
    }

    fn must_finish(&self) -> bool {
        !(self.tree.animations.skipping_transitions.is_empty()
            && self.tree.resources.typesetter.missing.is_empty())
    }

    fn finish(&mut self) {
        self.tree.resume_transitions();
        let player = self.players.mouse_player().unwrap_or(PlayerId::ONE);
        for missing in self.tree.resources.typesetter.missing.drain(..) {
            self.messages.send(Message::new(missing, player, None), Retention::Lasting);
        }
    }
}
