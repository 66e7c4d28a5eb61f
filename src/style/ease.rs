//! The curves that animations follow, and the values on the way.

use super::{Length, Value};
use crate::paint::Shadow;

macro_rules! eases {
    ($($variant:ident $function:ident)*) => {
        /// How an animation speeds up and slows down. `In` starts slowly, and `Out` ends slowly.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[expect(missing_docs, reason = "these are the usual names")]
        pub enum Ease {
            $($variant,)*
        }

        impl Ease {
            /// How far it has come after a share of its time, from 0 to 1. Back and Elastic overshoot.
            pub fn at(self, time: f32) -> f32 {
                match self {
                    _ if time <= 0.0 => 0.0,
                    _ if time >= 1.0 => 1.0,
                    $(Self::$variant => simple_easing::$function(time),)*
                }
            }
        }

        crate::word_values!(Ease: $($variant)*;);
    };
}

eases! {
    Linear linear
    InQuad quad_in OutQuad quad_out InOutQuad quad_in_out
    InCubic cubic_in OutCubic cubic_out InOutCubic cubic_in_out
    InQuart quart_in OutQuart quart_out InOutQuart quart_in_out
    InSine sine_in OutSine sine_out InOutSine sine_in_out
    InExpo expo_in OutExpo expo_out InOutExpo expo_in_out
    InCirc circ_in OutCirc circ_out InOutCirc circ_in_out
    InElastic elastic_in OutElastic elastic_out InOutElastic elastic_in_out
    InBack back_in OutBack back_out InOutBack back_in_out
    InBounce bounce_in OutBounce bounce_out InOutBounce bounce_in_out
}

impl Value {
    /// The value `amount` of the way to `other`, or `None` if there is nothing between the two.
    pub fn mix(&self, other: &Self, amount: f32) -> Option<Self> {
        let number = |from: f32, to: f32| from + (to - from) * amount;
        let four = |from: [f32; 4], to: [f32; 4]| [0, 1, 2, 3].map(|index| number(from[index], to[index]));
        Some(match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::Number(number(*a, *b)),
            (Self::Vec2(a), Self::Vec2(b)) => Self::Vec2(a.lerp(*b, amount)),
            (Self::Length(Length::Units(a)), Self::Length(Length::Units(b))) => {
                Length::Units(number(*a, *b)).into()
            }
            (Self::Length(Length::Percent(a)), Self::Length(Length::Percent(b))) => {
                Length::Percent(number(*a, *b)).into()
            }
            (Self::Edges(a), Self::Edges(b)) => Self::Edges(four(a.to_array(), b.to_array()).into()),
            (Self::Corners(a), Self::Corners(b)) => Self::Corners(four(a.to_array(), b.to_array()).into()),
            (Self::Color(a), Self::Color(b)) => Self::Color(a.mix(*b, amount)),
            (Self::Brush(a), Self::Brush(b)) => Self::Brush(a.mix(b, amount)?),
            (Self::Skew(a), Self::Skew(b)) => Self::Skew(a.0.lerp(b.0, amount).into()),
            (Self::Filter(a), Self::Filter(b)) => Self::Filter(a.mix(b, amount)?),
            (Self::Mask(a), Self::Mask(b)) => Self::Mask(a.mix(b, amount)?),
            (Self::Shadow(a), Self::Shadow(b)) => Self::Shadow(Shadow {
                color: a.color.mix(b.color, amount),
                blur: number(a.blur, b.blur),
                offset: a.offset.lerp(b.offset, amount),
                spread: number(a.spread, b.spread),
            }),
            _ => return None,
        })
    }
}
