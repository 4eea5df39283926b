//! The Browser's calls, and the nodes and routes that scripts make.

use fieldroute_core::{Limits, Severity};
use fieldroute_nodes::Toolkit;

use super::{printed, route, scene, scene_with, script};
use crate::rig::Rig;

fn drawn(rig: &mut Rig) -> usize {
    rig.draw_list().items.len()
}

#[test]
fn the_browser_tells_its_name_and_rate() {
    let code = "print(Browser.name, Browser.getVersion(), Browser.currentFrameRate)";
    let expected = format!("Fieldroute {} 100", env!("CARGO_PKG_VERSION"));
    assert_eq!(printed(&scene(&[&script("S", "", code)])), [expected]);
}

#[test]
fn the_console_keeps_the_latest_thousand_lines_of_a_flood() {
    let code = "for (var i = 0; i < 700; i++) print(i)";
    let [a, b, c] = ["A", "B", "C"].map(|name| script(name, "", code));
    let latest: Vec<String> = (400..700).chain(0..700).map(|it| it.to_string()).collect();
    assert_eq!(printed(&scene(&[&a, &b, &c])), latest);
}

#[test]
fn a_script_adds_and_deletes_routes() {
    let code = "
        var scene = Browser.currentScene, a = scene.getNamedNode('A'), b = scene.getNamedNode('B'), made;
        function join(isOn) {
            if (isOn) made = scene.addRoute(a, 'translation_changed', b, 'set_translation');
            else scene.deleteRoute(made);
        }
        function cut() { Browser.deleteRoute(a, 'scale', b, 'scale'); Browser.addRoute(a, 'scale', b, 'rotation'); }";
    let mut rig = scene(&[
        "<Transform DEF='A' translation='9 9 9'/><Transform DEF='B'/>",
        &route("A.scale", "B.scale"),
        &script("S", "in SFBool join \n in SFBool cut", code),
    ]);
    rig.put("S.join", "true").has("B.translation", &[0.0; 3]);
    rig.put("A.translation", "1 1 1")
        .put("S.join", "false")
        .put("A.translation", "2 2 2");
    rig.has("B.translation", &[1.0; 3]).expect_quiet();
    rig.put("S.cut", "true")
        .put("A.scale", "3 3 3")
        .has("B.scale", &[1.0; 3]);
    rig.expect_warning(&["line 7", "the types differ"]);
    assert_eq!(rig.document().scene.routes.len(), 1);
}

#[test]
fn every_node_that_one_call_adds_to_a_group_arrives() {
    let code = "
        function initialize() {
            for (var i = 0; i < 3; i++) {
                var text = 'Transform { translation ' + i + ' 0 0 children Shape { geometry Box {} } }';
                group.addChildren = Browser.createVrmlFromString(text);
            }
            group.removeChildren = new MFNode(group.children[0]);
            more = new SFNode('Shape { geometry Sphere {} }');
        }";
    let adder = |name| {
        script(
            name,
            "init SFNode group <Group USE='G'/> \n out MFNode more",
            code,
        )
    };
    let mut rig = scene(&[
        "<Group DEF='G'/><Group DEF='H'/>",
        &adder("A"),
        &adder("B"),
        &route("A.more", "H.addChildren"),
        &route("B.more", "H.addChildren"),
    ]);
    assert_eq!(
        ["G", "H"].map(|it| rig.field(&format!("{it}.children")).element_count()),
        [4, 2]
    );
    assert_eq!(drawn(&mut rig), 6);
    rig.expect_quiet();
    assert_eq!(rig.document().scene.nodes.len(), 4);
}

#[test]
fn what_a_string_makes_runs_with_its_routes_and_scripts() {
    let code = r#"
        var made = Browser.createX3DFromString(`
            DEF Clock TimeSensor { loop TRUE cycleInterval 4 }
            DEF Double Script {
                inputOnly SFFloat hear outputOnly SFFloat say
                url "ecmascript: function hear(x) { say = 2 * x; }"
            }
            ROUTE Clock.fraction_changed TO Double.hear`);
        Browser.addRoute(made.getNamedNode('Double'), 'say', me, 'heard');"#;
    let mut rig = scene(&[&script(
        "S",
        "init SFNode me <Script USE='S'/> \n inout SFFloat heard",
        code,
    )]);
    rig.until(1.0).has("S.heard", &[0.5]).expect_quiet();
}

#[test]
fn a_script_makes_nodes_and_instances_and_puts_them_at_the_root() {
    let code = "
        var scene = Browser.currentScene, shape = scene.createNode('Shape');
        shape.geometry = scene.createNode('Cone');
        scene.rootNodes[scene.rootNodes.length] = shape;
        var post = scene.createProto('Post');
        post.at = new SFVec3f(5, 0, 0);
        scene.addRootNode(post);
        scene.addRootNode(Browser.createVrmlFromString('Post { at 7 0 0 }')[0]);
        function clear() { scene.removeRootNode(shape); }";
    let mut rig = scene(&[
        "<ProtoDeclare name='Post'>
            <ProtoInterface><field name='at' type='SFVec3f' accessType='inputOutput'/></ProtoInterface>
            <ProtoBody><Transform><IS><connect nodeField='translation' protoField='at'/></IS>
                <Shape><Box/></Shape></Transform></ProtoBody>
        </ProtoDeclare>",
        &script("S", "in SFBool clear", code).replace("directOutput='true'", ""),
    ]);
    let places =
        |rig: &mut Rig| Vec::from_iter(rig.draw_list().items.iter().map(|it| it.transform.m14));
    rig.expect_quiet();
    assert_eq!(places(&mut rig), [0.0, 5.0, 7.0]);
    assert_eq!(places(rig.put("S.clear", "true")), [5.0, 7.0]);
}

#[test]
fn a_body_that_a_script_makes_falls() {
    let code = "
        var body = Browser.createX3DFromString(
            '<RigidBodyCollection><RigidBody DEF=\"B\" containerField=\"bodies\" position=\"0 10 0\"/></RigidBodyCollection>');
        Browser.currentScene.addRootNode(body.rootNodes[0]);
        function prepareEvents() { height = body.getNamedNode('B').position.y; }";
    let mut rig = scene(&[&script("S", "out SFFloat height", code)]);
    rig.until(1.0).expect("S.height", &[10.0 - 9.8 / 2.0], 0.1);
}

#[test]
fn a_bad_request_is_an_exception_or_a_warning_with_its_line() {
    for (code, words) in [
        (
            "Browser.currentScene.getNamedNode('Nobody')",
            "there is no node `Nobody`",
        ),
        (
            "Browser.currentScene.createNode('Spere')",
            "did you mean `Sphere`?",
        ),
        (
            "Browser.createVrmlFromString('Sphere { radios 2 }')",
            "radios",
        ),
        (
            "Browser.replaceWorld(null)",
            "`Browser.replaceWorld` is not supported",
        ),
    ] {
        scene(&[&script("S", "", &format!("\n{code}"))]).expect_warning(&["line 2", words]);
    }
}

#[test]
fn making_nodes_for_ever_is_stopped() {
    let mut limits = Limits::default();
    limits.script_memory = 4 << 20;
    let toolkit = Toolkit::default().with_limits(limits);
    let endless = "for (;;) Browser.currentScene.createNode('Group')";
    let breeding =
        "function f() { Browser.currentScene.createNode('Script').sourceCode = f + ' f()'; } f()";
    for code in [endless, breeding] {
        let rig = scene_with(&[&script("S", "", code)], &toolkit);
        rig.expect_warning(&["--max-script-memory"]);
        assert_eq!(rig.warnings()[0].severity, Severity::Error);
    }
}

#[test]
fn spawned_scripts_give_their_memory_back_as_they_go() {
    let mut limits = Limits::default();
    limits.script_memory = 6 << 20;
    // Each holds over 64 KiB in its own field and as much in a node, so 200 would take 25 MiB.
    let code = "data.length = 8192; Browser.currentScene.createNode('MetadataFloat').value = data";
    let mut rig = scene_with(
        &[
            "<ProtoDeclare name='Spark'><ProtoBody><Group/>",
            &script("S", "init MFFloat data", code),
            "</ProtoBody></ProtoDeclare><Spawner DEF='Source' prototype='Spark' interval='0.01' limit='1'/>",
        ],
        &Toolkit::default().with_limits(limits),
    );
    assert!(rig.until(2.0).number("Source.count") >= 200.0);
    rig.expect_quiet();
}
