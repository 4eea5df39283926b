//! How a topic lists its node types.

/// Makes a topic's `register`, which adds the types in the order that the palette shows them.
macro_rules! register {
    ($($node:ident)*) => {
        $crate::library::register::register!(@types $($node),*);
    };
    (each as $wrapper:ident: $($node:ident)*) => {
        $crate::library::register::register!(@types $($wrapper<$node>),*);
    };
    (@types $($node:ty),*) => {
        pub(in crate::library) fn register(registry: &mut fieldroute_core::Registry) {
            $(registry.register::<$node>();)*
        }
    };
}

pub(super) use register;
