//! Keeps passwords out of what the command prints.

use std::collections::HashSet;

use proscenium::{Data, ScreenId, Ui, Value, WidgetId};
use serde_json::Value as Json;

pub const HIDDEN: &str = "••••";

/// The password fields that a screen has had, and the texts that they have held.
#[derive(Default)]
pub struct Secrets {
    fields: HashSet<WidgetId>,
    texts: HashSet<String>,
}

impl Secrets {
    pub fn follow(&mut self, ui: &Ui, screen: ScreenId) {
        for field in ui.get(screen).iter().flat_map(|frame| frame.subtree()).filter(|view| view.is_secret()) {
            self.fields.insert(field.id());
            if let Some(Value::Text(text)) = field.property("text") {
                self.texts.insert(text);
            }
        }
    }

    /// A value that a widget has sent, without the text of any password in it.
    pub fn hidden(&self, data: &Data, source: Option<WidgetId>) -> Data {
        let mut json = serde_json::json!(data);
        self.hide(&mut json, source.is_some_and(|source| self.fields.contains(&source)));
        Data::of(&json).unwrap_or_default()
    }

    fn hide(&self, json: &mut Json, is_from_field: bool) {
        match json {
            Json::String(text) if !text.is_empty() && (is_from_field || self.texts.contains(text)) => {
                *text = HIDDEN.into()
            }
            Json::Array(items) => items.iter_mut().for_each(|item| self.hide(item, is_from_field)),
            Json::Object(fields) => fields.values_mut().for_each(|field| self.hide(field, is_from_field)),
            _ => {}
        }
    }
}
