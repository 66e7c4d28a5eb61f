//! Which properties and attachments a node has, and what to say of a name that is none of them.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::compiler::{Compiler, Target};
use crate::{
    diagnostic::{Code, suggestion},
    markup::{
        ir::{Leniency, Setting, Site},
        registry::{AttachmentType, Extra, ResolvedType, pascal_case},
    },
    name::Name,
    style::{Key, PropertyInfo, STYLE_PROPERTIES},
};

pub fn style_property(name: &Name) -> Option<&'static (Key, PropertyInfo)> {
    static BY_NAME: LazyLock<FxHashMap<Name, &(Key, PropertyInfo)>> =
        LazyLock::new(|| STYLE_PROPERTIES.iter().map(|it| (it.1.name.into(), it)).collect());
    BY_NAME.get(name).copied()
}

pub fn extras(node_type: &ResolvedType) -> impl Iterator<Item = &'static Extra> {
    node_type.kind().map_or(&[][..], |kind| kind.extras).iter().chain(Extra::COMMON)
}

pub fn has_property(node_type: &ResolvedType, name: &Name) -> bool {
    node_type.interface().is_some_and(|class| class.props.contains_key(name))
        || node_type.kind().is_some_and(|kind| kind.property(name).is_some())
        || style_property(name).is_some()
        || extras(node_type).any(|extra| name.is(extra.name))
}

/// Whether a name is one slip of the fingers away from a known one. Short names are that by chance.
fn is_misspelling(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> bool {
    let name = name.to_lowercase();
    let is_near = |known: &str| strsim::damerau_levenshtein(&name, &known.to_lowercase()) == 1;
    (5..=64).contains(&name.len()) && known.into_iter().any(|known| is_near(known.as_ref()))
}

impl<'r> Compiler<'r> {
    pub fn attachment(&mut self, target: &Target, name: &Name, site: &Site) -> Option<&'r AttachmentType> {
        let all = &self.registry.attachments;
        if let Some(known) = all.get(name) {
            return Some(known);
        }
        let others = self.other_names;
        let known = || all.keys().map(Name::as_str).chain((others.attachments)());
        let is_excused = match target.leniency {
            Leniency::None => false,
            Leniency::Shared => (others.is_unhonoured_attachment)(name.as_str()),
            Leniency::Foreign | Leniency::AnyName => !is_misspelling(name.as_str(), known()),
        };
        if is_excused {
            self.report.warn(
                site,
                Code::NotHonoured,
                format!("`+ {name}` has no equivalent here, and has no effect"),
                || None,
            );
            return None;
        }
        let help = || suggestion(name.as_str(), known());
        self.report.error_with(site, Code::UnknownType, format!("there is no attachment `{name}`"), help)
    }

    /// Warns of a property or event that the node lacks if its dialect excuses that, and says whether it did.
    pub fn excuse(
        &mut self,
        target: &Target,
        setting: &Setting,
        known: impl IntoIterator<Item = String>,
    ) -> bool {
        let name = setting.written();
        let is_excused = match target.leniency {
            Leniency::None => false,
            _ if (self.other_names.is_unhonoured_property)(name) => true,
            Leniency::Shared | Leniency::Foreign => false,
            Leniency::AnyName => !is_misspelling(name, known),
        };
        if is_excused {
            let message = format!("`{name}` is accepted for DreamGUI's files, and has no effect");
            self.report.warn(&setting.site, Code::NotHonoured, message, || None);
        }
        is_excused
    }

    pub fn unknown_property<T>(&mut self, target: &Target, setting: &Setting) -> Option<T> {
        let (name, node_type, others) = (setting.written(), target.node_type, self.other_names);
        let is_label = setting.name.is("Text") && node_type.kind().is_some_and(|kind| kind.label.is_some());
        if has_property(node_type, &setting.name) || (is_label && node_type.interface().is_none()) {
            let what = if setting.condition.is_always() {
                "be animated, or changed by `with`"
            } else {
                "depend on a state"
            };
            let message = format!("`{name}` is not a part of the style, so it cannot {what}");
            return self.report.error(&setting.site, Code::Misplaced, message);
        }
        let known = || {
            let props =
                node_type.interface().into_iter().flat_map(|class| class.props.keys()).map(Name::as_str);
            let own = node_type.kind().into_iter().flat_map(|kind| {
                kind.properties.iter().map(|property| property.info.name).chain(kind.label.map(|_| "Text"))
            });
            let common = extras(node_type)
                .map(|extra| extra.name)
                .chain(STYLE_PROPERTIES.iter().map(|(_, info)| info.name));
            props
                .chain(own)
                .chain(common)
                .map(pascal_case)
                .chain((others.properties)().into_iter().map(Into::into))
        };
        if self.excuse(target, setting, known()) {
            return None;
        }
        let help = || (others.owner_of)(name).or_else(|| suggestion(name, known()));
        let message = format!("`{}` has no property `{name}`", target.written_type);
        self.report.error_with(&setting.site, Code::UnknownProperty, message, help)
    }

    pub fn warn_of_unknown<'n>(
        &mut self,
        site: &Site,
        what: &str,
        name: &str,
        known: impl Iterator<Item = &'n Name>,
    ) {
        let otherwise = || format!("a game's own is named with `Library::add_{what}s` or a schema");
        let help = || Some(suggestion(name, known.map(Name::as_str)).unwrap_or_else(otherwise));
        self.report.warn(
            site,
            Code::UnknownName,
            format!("the {what} `{name}` is not known, so it is sought when the game runs"),
            help,
        );
    }
}
