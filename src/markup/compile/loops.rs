//! `for` and `each`.

use std::sync::Arc;

use super::{
    Setting, Site,
    class::Builder,
    nodes::{Brood, Spot},
    values::Context,
};
use crate::{
    class::{Block, Child, Expr, Function, Loop, Path, Readers, Root, Step},
    data::{Data, DataValue},
    diagnostic::Code,
    markup::{dream::Parent, registry::fill_list, syntax::ast},
    name::Name,
};

/// What a loop's name for its item stands for.
pub struct LoopItem {
    pub name: Name,
    pub sample: Data,
    /// The way to it, unless the list is worked out.
    steps: Option<Vec<Step>>,
}

impl Builder<'_, '_> {
    pub fn repetition(
        &mut self,
        block: &mut Block,
        brood: &mut Brood,
        written: &ast::Loop,
        spot: &Spot,
    ) -> Option<()> {
        let site = Site::new(&self.source, written.keyword);
        let source = self.lower(&site, &written.source, Context::Binding).unwrap_or(Data::default().into());
        let sample = self.sample(&source);
        if !sample.is_none() && !matches!(sample.0, DataValue::List(_)) {
            self.compiler.report.fault(
                &site.at(written.source.span),
                Code::WrongValue,
                "a loop takes a list".into(),
                || None,
            );
        }
        if brood.is_in_list
            && (!written.is_virtual || !block.parts[brood.place.0].groups[brood.place.1].children.is_empty())
        {
            return self.compiler.report.error(
                &site,
                Code::Misplaced,
                "a list holds one `each`, and nothing else".into(),
            );
        }

        let (mut spot, own_brood) = (brood.next_spot(spot, &"for".into()), &mut None);
        let brood = if written.is_virtual && !brood.is_in_list {
            let shown = spot.guard.take().map(|it| {
                Setting::derived(
                    "visibility",
                    Expr::call(Function::Select, [it, "Visible".into(), "Collapsed".into()]),
                    &site,
                )
            });
            let list = self.helper(
                block,
                "List",
                shown.into_iter().chain([Setting::derived("grow", 1, &site)]).collect(),
                &mut spot,
            );
            brood.add(block, Child::Part(list));
            spot.parent = Parent::plain();
            own_brood.insert(Brood::new(block, list, None))
        } else {
            brood
        };

        let steps = self.steps(&source).map(|steps| [steps, vec![Step::IndexOf(self.loops.len())]].concat());
        // The items of a literal need not be alike.
        let sample =
            sample.items().first().filter(|_| source.constant().is_none()).cloned().unwrap_or_default();
        self.loops.push(LoopItem { name: (*written.item.text).into(), sample, steps });
        let (key, mut body) =
            (written.key.as_ref().and_then(|it| self.lower(&site, it, Context::Binding)), Block::default());
        let root = self.node(&mut body, &written.body, spot);
        body.readers = Readers::of(&body, self.loops.len());
        self.loops.pop();
        root?;

        // A list that is written out is known to be that long.
        let copies = source.constant().filter(|_| !written.is_virtual).map_or(1, |it| it.items().len());
        block.weight = block.weight.saturating_add(body.weight.saturating_mul(copies));
        brood.add(block, Child::Loop(block.loops.len()));
        block.loops.push(Loop {
            body: Arc::new(body),
            source,
            key,
            place: brood.place,
            fill: written.is_virtual.then_some(fill_list),
        });
        Some(())
    }

    /// The way from the instance's data to what an expression reads, if it only reads.
    pub fn steps(&self, expr: &Expr) -> Option<Vec<Step>> {
        let Expr::Read(Path { root, names }) = expr else { return None };
        let start = match root {
            Root::Own => Vec::new(),
            Root::Item(depth) => self.loops[*depth].steps.clone()?,
            _ => return None,
        };
        Some(start.into_iter().chain(names.iter().cloned().map(Step::Name)).collect())
    }
}
