// Prints the best time of five runs of the ramps, in seconds: ramps.cjs cannon-es|ammo.js DESCRIPTION
const { readFileSync } = require("node:fs");

const [name, file] = process.argv.slice(2);
const scene = JSON.parse(readFileSync(file, "utf8"));
// As in scenes/ramps.json.
const ball = { radius: 0.2, mass: 33.5, bounce: 0.3, linearDamping: 0.1, angularDamping: 0.5 };
const [GRAVITY, FRICTION] = [-9.8, 0.5];

// Each makes a world with the boxes in it. `add` gives a function that tells the new ball's height.
const engines = {
  "cannon-es"(C) {
    const world = new C.World({ gravity: new C.Vec3(0, GRAVITY, 0), allowSleep: true });
    world.broadphase = new C.SAPBroadphase(world);
    Object.assign(world.defaultContactMaterial, { friction: FRICTION, restitution: ball.bounce });
    for (const { half, position, turn } of scene.boxes) {
      const shape = new C.Box(new C.Vec3(...half));
      world.addBody(new C.Body({ shape, position: new C.Vec3(...position), quaternion: new C.Quaternion(...turn) }));
    }
    return {
      add(position) {
        const body = new C.Body({ ...ball, shape: new C.Sphere(ball.radius), position: new C.Vec3(...position) });
        world.addBody(body);
        return () => body.position.y;
      },
      step: () => world.step(scene.seconds),
    };
  },

  "ammo.js"(A) {
    const settings = new A.btDefaultCollisionConfiguration();
    const world = new A.btDiscreteDynamicsWorld(
      new A.btCollisionDispatcher(settings), new A.btDbvtBroadphase(), new A.btSequentialImpulseConstraintSolver(), settings);
    world.setGravity(new A.btVector3(0, GRAVITY, 0));
    // Bullet multiplies the frictions of the two sides, and their restitutions.
    function place(shape, mass, bounce, position, turn) {
      const inertia = new A.btVector3(0, 0, 0);
      if (mass) shape.calculateLocalInertia(mass, inertia);
      const pose = new A.btDefaultMotionState(new A.btTransform(new A.btQuaternion(...turn), new A.btVector3(...position)));
      const body = new A.btRigidBody(new A.btRigidBodyConstructionInfo(mass, pose, shape, inertia));
      body.setFriction(Math.sqrt(FRICTION));
      body.setRestitution(bounce);
      world.addRigidBody(body);
      return body;
    }
    for (const { half, position, turn } of scene.boxes) {
      place(new A.btBoxShape(new A.btVector3(...half)), 0, 1, position, turn);
    }
    return {
      add(position) {
        const body = place(new A.btSphereShape(ball.radius), ball.mass, ball.bounce, position, [0, 0, 0, 1]);
        body.setDamping(ball.linearDamping, ball.angularDamping);
        return () => body.getWorldTransform().getOrigin().y();
      },
      step: () => world.stepSimulation(scene.seconds, 0),
    };
  },
};

function run() {
  const world = engines[name](require(name));
  const heights = [];
  const start = performance.now();
  for (let step = 0; step < scene.steps; step++) {
    while (scene.balls[heights.length]?.step === step) heights.push(world.add(scene.balls[heights.length].position));
    world.step();
  }
  const seconds = (performance.now() - start) / 1000;
  const landed = heights.filter(height => Math.abs(height() - ball.radius) < 0.1);
  if (landed.length < heights.length / 4) throw new Error(`only ${landed.length} balls lie on the ground`);
  return seconds;
}

// The first runs let the compiler warm up.
const times = Array.from({ length: 8 }, run).slice(3);
console.log(Math.min(...times));
