//! The joint that holds nothing.

use fieldroute_physics::JointDef;

use super::declare::joint_node;
use crate::facets::{Duties, Seat};

joint_node! {
    /// Lets two bodies pass through each other, as parts must that overlap as modelled. It holds nothing.
    pub struct PassThroughJoint {}
    collide: false, unbreakable: "it holds nothing, and so never breaks",
    {
        seat: |_, _, _| Seat::default(),
        define: |_, _, site| (JointDef::free(site.bodies, site.frames), Duties::default()),
        report: |_, _, _| {},
    }
}
