//! Node types that are another type with more fields.

/// Like `node!`. The base's fields keep their places, so its handles and facets serve for both.
/// `last` names the base's last field.
macro_rules! derived_node {
    (
        $(#[doc = $help:expr])*
        pub struct $node:ident extends $base:ident after $last:ident {
            $(
                $(#[doc = $field_help:expr])*
                $access:ident $field:ident: $type:ty $(= $default:expr)?
                $(=> $($option:ident($($argument:tt)*)).+)?;
            )*
        }
        $($finish:expr)?
    ) => {
        $(#[doc = $help])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $node;

        #[allow(non_upper_case_globals)]
        const _: () = {
            use fieldroute_core::{Declared, NodeType};

            fieldroute_core::node! {
                $(#[doc = $help])*
                struct Added {
                    $(
                        $(#[doc = $field_help])*
                        $access $field: $type $(= $default)? $(=> $($option($($argument)*)).+)?;
                    )*
                }
                category("")
            }

            impl $node {
                $(
                    $(#[doc = $field_help])*
                    pub const $field: fieldroute_core::Field<$type> =
                        fieldroute_core::Field::new($base::$last.index() + 1 + Added::$field.index(), stringify!($field));
                )*
            }

            impl Declared for $node {
                const NAME: &'static str = stringify!($node);

                fn node_type() -> NodeType {
                    let node_type = $crate::library::derived::join(
                        (Self::NAME, Added::node_type()),
                        $base::node_type(),
                        $base::$last.index(),
                    );
                    $(let node_type = ($finish as fn(NodeType) -> NodeType)(node_type);)?
                    node_type
                }
            }
        };
    };
}

pub(super) use derived_node;
use fieldroute_core::NodeType;

use crate::facets::Extends;

/// Both end with `metadata`, of which one is kept.
pub(super) fn join((name, added): (&str, NodeType), mut base: NodeType, last: usize) -> NodeType {
    debug_assert_eq!(
        base.fields.len(),
        last + 2,
        "{name} must come after the last field of its base"
    );
    base.fields.truncate(last + 1);
    base.fields.extend(added.fields);
    let extends = Extends(std::mem::replace(&mut base.name, name.into()));
    base.help = added.help;
    base.with(extends)
}
