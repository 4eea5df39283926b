//! Finds the device nodes and the tools in the scene's tree.

use fieldroute_core::NodeId;
use fieldroute_haptics::MOST_HANDS;

use crate::library::{AnyDevice, DeviceImport, DeviceInfo, HapticTool, RigidBody};
use crate::reader::Reader;
use crate::tree::Tree;

/// Each list is in the order of the tree.
#[derive(Default)]
pub(super) struct Survey {
    devices: Vec<NodeId>,
    imports: Vec<NodeId>,
    pub tools: Vec<NodeId>,
}

impl Survey {
    pub fn of(reader: &mut Reader<'_>, tree: &Tree) -> Self {
        let mut survey = Self::default();
        for (index, entry) in tree.entries.iter().enumerate() {
            let node = entry.node;
            let is_haptic = reader
                .graph
                .node_type(node)
                .is_some_and(|it| it.category == "Haptics");
            if !is_haptic || tree.uses(node).next() != Some(index) {
                continue;
            }
            if reader.is::<DeviceImport>(node) {
                survey.imports.push(node);
            } else if reader.is::<AnyDevice>(node) {
                survey.devices.push(node);
            } else if reader.is::<HapticTool>(node) {
                survey.tools.push(node);
            }
        }
        for hand in 0..MOST_HANDS {
            survey.tool_of(reader, hand);
        }
        survey
    }

    pub fn is_empty(&self) -> bool {
        self.devices.is_empty() && self.imports.is_empty() && self.tools.is_empty()
    }

    /// The nodes that stand for a device: its own first, if it has one. `info` is the bound DeviceInfo.
    pub fn nodes_of(
        &self,
        reader: &mut Reader<'_>,
        info: Option<NodeId>,
        hand: usize,
    ) -> Vec<NodeId> {
        let own = match info {
            Some(info) => reader
                .get(info, DeviceInfo::device)
                .get(hand)
                .map(|&it| reader.graph.stand_in(it)),
            None => self.devices.get(hand).copied(),
        };
        let mut nodes = Vec::from_iter(own.filter(|&it| reader.is::<AnyDevice>(it)));
        let is_for_it =
            |it: &&NodeId| usize::try_from(reader.get(**it, DeviceImport::deviceIndex)) == Ok(hand);
        nodes.extend(self.imports.iter().filter(is_for_it));
        nodes
    }

    /// The first tool that asks for a device.
    pub fn tool_of(&self, reader: &mut Reader<'_>, hand: usize) -> Option<NodeId> {
        let mut found = None;
        for &tool in &self.tools {
            if usize::try_from(reader.get(tool, HapticTool::deviceIndex)) != Ok(hand)
                || !reader.get(tool, RigidBody::enabled)
            {
                continue;
            }
            if reader.get(tool, RigidBody::fixed) {
                reader.warn(tool, "no device holds it while it is fixed");
            } else if *found.get_or_insert(tool) != tool {
                reader.warn(
                    tool,
                    "no device holds it, as an earlier tool has the same `deviceIndex`",
                );
            }
        }
        found
    }
}
