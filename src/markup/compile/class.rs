//! The compile pass for one class.

use std::{collections::BTreeMap, sync::Arc};

use super::{children::NodeContext, compiler::Compiler};
use crate::{
    class::{Block, Plan},
    diagnostic::Code,
    markup::{
        ir::{ClassTree, Report, SourceIndex},
        registry::{Interface, Registry},
    },
    name::Name,
    style::Look,
    tree::MAX_WIDGETS,
};

/// What others need to know of a lowered class, and the plan from which its instances are made.
pub fn compile(
    class: ClassTree,
    registry: &Registry,
    looks: &BTreeMap<Name, Look>,
    report: &mut Report,
    mut index: Option<&mut SourceIndex>,
) -> (Interface, Plan) {
    let ids = class.ids();
    let ClassTree { source, interface, plan, data, root, additions, timelines, other_names } = class;
    if let (Some(index), Some(parent)) = (&mut index, &interface.parent) {
        index.add_inherited_ids(source, parent);
    }
    let mut compiler = Compiler {
        registry,
        report,
        index,
        source,
        interface,
        plan,
        data,
        other_names,
        ids,
        mentions: Vec::new(),
        ancestors: Vec::new(),
        looks,
    };
    let mut block = Block::default();
    if let Some(root) = root {
        let site = compiler.site(&root.syntax.kind);
        compiler.node(&mut block, root, NodeContext::ROOT);
        compiler.interface.weight = block.weight;
        if block.weight > MAX_WIDGETS {
            let message =
                format!("an instance would have {} widgets, and the limit is {MAX_WIDGETS}", block.weight);
            compiler.report.fault(&site, Code::TooMany, message, || None);
            // Its hosts need not say so again.
            compiler.interface.weight = 1;
        }
    }
    for addition in additions {
        compiler.addition(&mut block, addition);
    }
    for timeline in timelines {
        compiler.timeline(timeline);
    }
    for (site, path) in std::mem::take(&mut compiler.mentions) {
        compiler.named(&site, &path);
    }
    block.index_readers(0);
    let Compiler { interface, mut plan, .. } = compiler;
    plan.body = Arc::new(block);
    plan.handlers = interface.handlers.keys().cloned().collect();
    (interface, plan)
}
