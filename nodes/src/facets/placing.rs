//! How nodes place others in the tree, and which are in force.

use fieldroute_core::{Field, Graph, List, NodeId, NodeType, Rotation, Time};
use nalgebra::{Matrix4, Vector3};

/// A node with others beneath it in the tree that is drawn and simulated.
#[derive(Clone, Copy)]
pub(crate) struct Grouping {
    /// The places of the fields that hold them.
    pub contents: &'static [usize],
    pub frame: Frame,
    pub visible: Field<bool>,
    /// Names the one child that shows.
    pub choice: Option<Field<i32>>,
    /// Does so for one use of the node, in place of `choice`.
    pub chooser: Option<Chooser>,
}

/// Finds the matrix to the world from the coordinates that one use of a node stands in.
pub(crate) type Above<'a> = &'a dyn Fn(&mut Graph) -> Matrix4<f32>;

/// The place of the one child that shows, or `None` if they all do.
pub(crate) type Chooser = fn(&mut Graph, NodeId, Above<'_>) -> Option<i32>;

impl Grouping {
    pub const fn new(contents: &'static [usize], frame: Frame, visible: Field<bool>) -> Self {
        Self {
            contents,
            frame,
            visible,
            choice: None,
            chooser: None,
        }
    }

    /// Whether the child at `place` shows, in one use of `node`.
    pub fn shows_child(
        &self,
        graph: &mut Graph,
        node: NodeId,
        place: usize,
        above: Above<'_>,
    ) -> bool {
        let choice = match self.chooser {
            Some(chooser) => chooser(graph, node, above),
            None => self.choice.map(|it| graph.get(node, it)),
        };
        choice.is_none_or(|choice| usize::try_from(choice) == Ok(place))
    }
}

/// A group whose children can be added and removed by events.
#[derive(Clone, Copy)]
pub(crate) struct Members {
    pub children: Field<List<NodeId>>,
    pub add: Field<List<NodeId>>,
    pub remove: Field<List<NodeId>>,
}

/// Whether the nodes in the field at `index` stand beneath their holder in the tree.
pub fn places(node_type: &NodeType, index: usize) -> bool {
    (node_type.facet::<Grouping>()).is_some_and(|it| it.contents.contains(&index))
}

/// How a grouping node places its contents.
#[derive(Clone, Copy)]
pub(crate) enum Frame {
    /// Where it is itself.
    Same,
    /// By a matrix within its parent.
    Local(fn(&mut Graph, NodeId) -> Matrix4<f32>),
    /// By a matrix that depends on its parent's, such as a turn to the viewer, if there is one.
    Facing(fn(&Matrix4<f32>, &mut Graph, NodeId) -> Option<Matrix4<f32>>),
    /// By a position and an orientation, keeping their form as it turns whatever the parent's scale.
    Rigid(Pose),
}

/// A node's two fields that place it.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub position: Field<Vector3<f32>>,
    pub orientation: Field<Rotation>,
}

/// The point that a Spawner moves in order to move this node and all beneath it.
#[derive(Clone, Copy)]
pub(crate) struct Movable(pub Field<Vector3<f32>>);

/// A node of which one of each kind is in force at a time.
#[derive(Clone, Copy)]
pub(crate) struct Bindable {
    pub stack: BindingStack,
    pub set_bind: Field<bool>,
    pub is_bound: Field<bool>,
    pub bind_time: Field<Time>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BindingStack {
    Viewpoint,
    Navigation,
    Background,
    Fog,
    Devices,
}
