//! The arrange pass: lets widgets bring their children in line with their own fields.

use super::{Edit, Pass, Tree, dispatch::Placeholder};
use crate::{style::Changes, unwind};

impl Tree {
    /// Calls `Widget::arrange` on each queued widget. Widgets that this queues in turn wait for the next run.
    pub(crate) fn arrange(&mut self) {
        let due = self.dirty.arrange.len();
        if due == 0 {
            return;
        }
        let timer = self.stats.profile.start(Pass::Arrange, &self.dirty.arrange);
        for index in 0..due {
            let Some(&id) = self.dirty.arrange.get(index) else { break };
            let Some(node) = self.nodes.get_mut(id) else { continue };
            node.dirty -= Changes::ARRANGE;
            let mut widget = std::mem::replace(&mut node.widget, Box::new(Placeholder));
            let outcome = unwind::catch(|| Edit::new(self, id).map(|mut this| widget.arrange(&mut this)));
            if let Some(node) = self.nodes.get_mut(id) {
                node.widget = widget;
            }
            outcome.resume();
        }
        self.dirty.arrange.drain(..due.min(self.dirty.arrange.len()));
        self.stats.profile.stop(timer);
    }
}
