//! Arithmetic on expressions, so that a name is translated alike whether it is set or bound.

use std::ops::{Add, Div, Mul, Sub};

use crate::{
    class::{Expr, Function},
    data::Data,
};

macro_rules! operators {
    ($($trait:ident $method:ident $function:ident,)*) => {$(
        impl<T: Into<Expr>> $trait<T> for Expr {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                Self::call(Function::$function, [self, other.into()])
            }
        }
    )*};
}

operators!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide,);

/// What leaves a property alone.
pub fn nothing() -> Expr {
    Data::default().into()
}

pub fn part(of: &Expr, index: usize) -> Expr {
    Expr::call(Function::Field, [of.clone(), index.into()])
}

pub fn list<const N: usize>(items: [Expr; N]) -> Expr {
    Expr::call(Function::List, items)
}

pub fn record<const N: usize>(fields: [(&str, Expr); N]) -> Expr {
    Expr::call(Function::Record, fields.into_iter().flat_map(|(name, value)| [name.into(), value]))
}

pub fn select(condition: Expr, then: impl Into<Expr>, otherwise: impl Into<Expr>) -> Expr {
    match condition.constant().filter(|it| !it.is_none()).map(Data::is_true) {
        Some(true) => then.into(),
        Some(false) => otherwise.into(),
        None => Expr::call(Function::Select, [condition, then.into(), otherwise.into()]),
    }
}

pub fn less(a: impl Into<Expr>, b: impl Into<Expr>) -> Expr {
    Expr::call(Function::Less, [a.into(), b.into()])
}

/// Where 0 means none.
pub fn if_positive(number: Expr) -> Expr {
    select(less(0, number.clone()), number, nothing())
}

/// A point whose Y goes up, as one of ours.
pub fn flipped(point: &Expr, height: f64) -> Expr {
    list([part(point, 0), Expr::from(height) - part(point, 1)])
}
