//! `for` and `each`.

use std::sync::Arc;

use super::{
    children::{ChildList, NodeContext},
    compiler::Compiler,
};
use crate::{
    class::{Block, Child, Expr, Function, Loop},
    diagnostic::Code,
    markup::{
        ir::{self, Setting, Site},
        registry::fill_list,
    },
};

impl Compiler<'_> {
    pub fn repetition(
        &mut self,
        block: &mut Block,
        list: &mut ChildList,
        repetition: ir::Loop,
        context: &NodeContext,
    ) {
        let ir::Loop { syntax, source, item, key, body: root } = repetition;
        let site = Site::new(self.source, syntax.keyword);
        let (part, group) = list.place;
        if list.is_in_list && (!syntax.is_virtual || !block.parts[part].groups[group].children.is_empty()) {
            return self.report.fault(
                &site,
                Code::Misplaced,
                "a list holds one `each`, and nothing else".into(),
                || None,
            );
        }
        let mut context = list.next_context(context, &"for".into());
        let mut own_list;
        let list = if syntax.is_virtual && !list.is_in_list {
            let part = self.implicit_list(block, &site, &mut context);
            list.add(block, Child::Part(part));
            own_list = ChildList::new(block, part, None);
            &mut own_list
        } else {
            list
        };

        let mut body = Block::default();
        self.data.loops.push(item);
        self.node(&mut body, root, context);
        body.index_readers(self.data.loops.len());
        self.data.loops.pop();

        // A list that is written out is known to be that long.
        let copies = match source.constant() {
            Some(items) if !syntax.is_virtual => items.items().len(),
            _ => 1,
        };
        block.weight = block.weight.saturating_add(body.weight.saturating_mul(copies));
        list.add(block, Child::Loop(block.loops.len()));
        let fill = syntax.is_virtual.then_some(fill_list as _);
        block.loops.push(Loop { body: Arc::new(body), source, key, place: list.place, fill });
    }

    /// The virtual list for an `each` that is not written inside one.
    fn implicit_list(&mut self, block: &mut Block, site: &Site, context: &mut NodeContext) -> usize {
        let mut settings = Vec::new();
        if let Some(guard) = context.guard.take() {
            let visibility = Expr::call(Function::Select, [guard, "Visible".into(), "Collapsed".into()]);
            settings.push(Setting::derived("visibility", visibility, site));
        }
        settings.push(Setting::derived("grow", 1, site));
        self.helper(block, "List", settings, context)
    }
}
