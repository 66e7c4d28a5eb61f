//! `Debug` for public types that hold closures, or borrow the whole UI.

/// Prints the type's name and the fields that are listed.
macro_rules! opaque_debug {
    ($type:ident $(<$($parameter:tt),*>)? $({ $($field:ident),* })?) => {
        $crate::opaque::opaque_debug!(impl[] $type $(<$($parameter),*>)? $({ $($field),* })?);
    };
    (impl[$($generics:tt)*] $type:ident $(<$($parameter:tt),*>)? $({ $($field:ident),* })?) => {
        impl<$($generics)*> std::fmt::Debug for $type $(<$($parameter),*>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($type))$($(.field(stringify!($field), &self.$field))*)?.finish_non_exhaustive()
            }
        }
    };
}

pub(crate) use opaque_debug;
