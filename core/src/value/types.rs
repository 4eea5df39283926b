//! The table of field types, and the enum that holds a value of any of them.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use nalgebra::{Matrix3, Matrix4, Vector2, Vector3, Vector4};

use super::element::{Color, ColorRgba, Image, List, NodeId, Rotation, Text, Time};
use super::numeric::{Numeric, Scalar};

/// A Rust type that a field can hold.
pub trait FieldValue: Clone + Default + Into<Value> {
    /// The field type that it stands for.
    const TYPE: FieldType;

    /// The contents of `value`, if it is of this type.
    fn within(value: &Value) -> Option<&Self>;

    /// Takes the place of `old`, at no cost for a drop if that is a number of the same type.
    #[doc(hidden)]
    fn replace(self, old: &mut Value) {
        *old = self.into();
    }
}

/// Calls `$then!` with each numeric type: its two names, its element, and how one is stored. Large
/// elements are stored behind a pointer, to keep [`Value`] at three words.
macro_rules! numeric_types {
    ($then:ident) => {
        $then! {
            SFInt32 MFInt32 i32 => i32,
            SFFloat MFFloat f32 => f32,
            SFDouble MFDouble f64 => f64,
            SFTime MFTime Time => Time,
            SFColor MFColor Color => Color,
            SFColorRGBA MFColorRGBA ColorRgba => ColorRgba,
            SFRotation MFRotation Rotation => Rotation,
            SFVec2f MFVec2f Vector2<f32> => Vector2<f32>,
            SFVec2d MFVec2d Vector2<f64> => Vector2<f64>,
            SFVec3f MFVec3f Vector3<f32> => Vector3<f32>,
            SFVec3d MFVec3d Vector3<f64> => Arc<Vector3<f64>>,
            SFVec4f MFVec4f Vector4<f32> => Vector4<f32>,
            SFVec4d MFVec4d Vector4<f64> => Arc<Vector4<f64>>,
            SFMatrix3f MFMatrix3f Matrix3<f32> => Arc<Matrix3<f32>>,
            SFMatrix3d MFMatrix3d Matrix3<f64> => Arc<Matrix3<f64>>,
            SFMatrix4f MFMatrix4f Matrix4<f32> => Arc<Matrix4<f32>>,
            SFMatrix4d MFMatrix4d Matrix4<f64> => Arc<Matrix4<f64>>,
        }
    };
}
pub(super) use numeric_types;

macro_rules! all_types {
    ($($variant:ident $multiple:literal $rust:ty => $stored:ty,)*) => {
        /// One of X3D's field types. `SF` types hold one element, and `MF` types any number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(missing_docs, reason = "X3D's own names")]
        pub enum FieldType {
            $($variant,)*
        }

        /// A value of any field type.
        #[derive(Clone, Debug, PartialEq)]
        #[allow(missing_docs, reason = "X3D's own names")]
        pub enum Value {
            $($variant($stored),)*
        }

        impl FieldType {
            /// Every type.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As X3D spells it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($variant),)*
                }
            }

            /// Whether it holds a list.
            pub fn is_multiple(self) -> bool {
                match self {
                    $(Self::$variant => $multiple,)*
                }
            }

            /// Zero, false, empty or no turn.
            pub fn zero(self) -> Value {
                match self {
                    $(Self::$variant => <$rust>::default().into(),)*
                }
            }
        }

        impl Value {
            /// Its type.
            pub fn field_type(&self) -> FieldType {
                match self {
                    $(Self::$variant(_) => FieldType::$variant,)*
                }
            }
        }

        $(
            impl From<$rust> for Value {
                #[inline]
                fn from(value: $rust) -> Self {
                    Self::$variant(<$stored>::from(value))
                }
            }

            impl FieldValue for $rust {
                const TYPE: FieldType = FieldType::$variant;

                #[inline]
                fn within(value: &Value) -> Option<&Self> {
                    match value {
                        Value::$variant(stored) => Some(stored.borrow()),
                        _ => None,
                    }
                }

                #[inline]
                fn replace(self, old: &mut Value) {
                    match old {
                        Value::$variant(stored) => *stored = self.into(),
                        _ => *old = self.into(),
                    }
                }
            }
        )*
    };
}

macro_rules! with_numeric_types {
    ($($single:ident $multiple:ident $element:ty => $stored:ty,)*) => {
        all_types! {
            SFBool false bool => bool,
            MFBool true List<bool> => List<bool>,
            SFString false Text => Text,
            MFString true List<Text> => List<Text>,
            SFImage false Image => Arc<Image>,
            MFImage true List<Image> => List<Image>,
            SFNode false Option<NodeId> => Option<NodeId>,
            MFNode true List<NodeId> => List<NodeId>,
            $(
                $single false $element => $stored,
                $multiple true List<$element> => List<$element>,
            )*
        }

        impl FieldType {
            /// How many numbers make one element, or `None` if it is not made of numbers.
            pub fn numbers_per_element(self) -> Option<usize> {
                match self {
                    $(Self::$single | Self::$multiple => Some(<$element>::COUNT),)*
                    _ => None,
                }
            }
        }

        impl Value {
            /// How long it is if it is a list, and otherwise 1.
            pub fn element_count(&self) -> usize {
                match self {
                    Self::MFBool(all) => all.len(),
                    Self::MFString(all) => all.len(),
                    Self::MFImage(all) => all.len(),
                    Self::MFNode(all) => all.len(),
                    $(Self::$multiple(all) => all.len(),)*
                    _ => 1,
                }
            }

            /// About how much memory it takes, shared or not.
            pub(crate) fn bytes(&self) -> usize {
                let pixels = |it: &Image| size_of_val(&*it.pixels);
                size_of::<Self>() + match self {
                    Self::SFString(one) => one.len(),
                    Self::SFImage(one) => pixels(one),
                    Self::MFBool(all) => all.len(),
                    Self::MFString(all) => all.iter().map(|it| size_of::<Text>() + it.len()).sum(),
                    Self::MFImage(all) => all.iter().map(pixels).sum(),
                    Self::MFNode(all) => size_of_val(&**all),
                    $(
                        Self::$single(one) => size_of::<$element>().saturating_sub(size_of_val(one)),
                        Self::$multiple(all) => size_of_val(&**all),
                    )*
                    Self::SFBool(_) | Self::SFNode(_) => 0,
                }
            }

            /// Calls `visit` with each of its numbers, in the order that files list them.
            pub fn for_each_number(&self, mut visit: impl FnMut(f64)) {
                match self {
                    $(
                        Self::$single(one) => visit_numbers::<$element>(one.borrow(), &mut visit),
                        Self::$multiple(all) => {
                            all.iter().for_each(|one| visit_numbers(one, &mut visit));
                        }
                    )*
                    _ => {}
                }
            }

            /// A value of a numeric type from its numbers, if their count fits.
            pub fn from_numbers(field_type: FieldType, numbers: &[f64]) -> Option<Self> {
                match field_type {
                    $(
                        FieldType::$single => match *elements::<$element>(numbers)? {
                            [one] => Some(one.into()),
                            _ => None,
                        },
                        FieldType::$multiple => elements::<$element>(numbers).map(Self::from),
                    )*
                    _ => None,
                }
            }
        }
    };
}

numeric_types!(with_numeric_types);

fn visit_numbers<T: Numeric>(element: &T, visit: &mut impl FnMut(f64)) {
    element.numbers().for_each(|number| visit(number.into()));
}

fn elements<T: Numeric>(numbers: &[f64]) -> Option<List<T>> {
    let scalars: Vec<T::Scalar> = numbers.iter().map(|n| Scalar::from_f64(*n)).collect();
    let chunks = scalars.chunks_exact(T::COUNT);
    chunks
        .remainder()
        .is_empty()
        .then(|| chunks.map(T::from_numbers).collect())
}

impl FieldType {
    /// The type that X3D calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.name() == name)
    }

    /// Whether its values are nodes.
    pub fn is_node(self) -> bool {
        matches!(self, Self::SFNode | Self::MFNode)
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Value {
    /// `clone_from`, in line for the types that animation routes most.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::SFFloat(own), Self::SFFloat(new)) => *own = *new,
            (Self::SFVec3f(own), Self::SFVec3f(new)) => *own = *new,
            (Self::SFRotation(own), Self::SFRotation(new)) => *own = *new,
            (own, new) => own.clone_from(new),
        }
    }

    /// Its numbers, in the order that files list them. Empty if it is not made of numbers.
    pub fn numbers(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        self.for_each_number(|number| numbers.push(number));
        numbers
    }

    /// Whether it holds no NaN and no infinity.
    pub fn is_finite(&self) -> bool {
        let mut finite = true;
        self.for_each_number(|number| finite &= number.is_finite());
        finite
    }

    /// The nodes that it holds.
    pub fn nodes(&self) -> &[NodeId] {
        match self {
            Self::SFNode(node) => node.as_slice(),
            Self::MFNode(nodes) => nodes,
            _ => &[],
        }
    }
}
