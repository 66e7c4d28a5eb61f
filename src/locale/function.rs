//! Functions that a game adds to Fluent.

use std::sync::Arc;

use super::{Argument, Language};

pub(crate) type Function = Arc<dyn Fn(&FunctionCall) -> Option<Argument> + Send + Sync>;

/// One call of a function that was added with [`Ui::add_message_function`](crate::Ui::add_message_function).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FunctionCall {
    /// The language of the message that makes the call.
    pub language: Language,
    /// The values in its brackets that have no name, in order. Messages among them have been translated.
    pub arguments: Vec<Argument>,
    /// The named ones, such as `case: "genitive"`, with their values as they are written.
    pub options: Vec<(String, String)>,
}

impl FunctionCall {
    /// The argument at this index, if it is words.
    pub fn text(&self, index: usize) -> Option<&str> {
        match self.arguments.get(index)? {
            Argument::Words(words) => Some(words.source()),
            Argument::Number(_) => None,
        }
    }

    /// The argument at this index, if it is a number.
    pub fn number(&self, index: usize) -> Option<f64> {
        match self.arguments.get(index)? {
            Argument::Number(number) => Some(*number),
            Argument::Words(_) => None,
        }
    }

    /// The value of the option with this name.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }
}
