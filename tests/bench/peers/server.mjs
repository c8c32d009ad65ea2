// The peers, as `node server.mjs colyseus|socketio|boardgame PORT`. A broadcast is asked for by a line of
// "size count hz" on standard input. Their duel is a few assignments, and they store nothing.
import http from "node:http";
import { createRequire } from "node:module";
import readline from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [peer, port] = [process.argv[2], Number(process.argv[3])];
const [host, backlog] = ["127.0.0.1", 4096];

const ship = () => ({ x: 10, y: 20, heading: 3, hull: 100, sails: 100, crew: 200, ammo: 40 });
const opening = () => ({ seq: 0, turn: 0, wind: 3, last: "none" });

function play(state, seat, move) {
  if (state.turn !== seat || move.seq !== state.seq) return false;
  const [mine, other] = [state.ships[seat], state.ships[1 - seat]];
  mine.x = (mine.x + move.dx) % 100;
  mine.heading = (mine.heading + 1) % 8;
  other.hull = (other.hull + 99) % 100;
  Object.assign(state, { seq: state.seq + 1, turn: 1 - seat, last: move.order });
  return true;
}

let broadcast;

const peers = {
  async colyseus() {
    const { Room, Server } = await import("@colyseus/core");
    const { schema, t } = await import("@colyseus/schema");
    const { WebSocketTransport } = await import("@colyseus/ws-transport");
    const Ship = schema(Object.fromEntries(Object.keys(ship()).map((key) => [key, t.uint8()])), "Ship");
    const State = schema(
      { seq: t.uint32(), turn: t.uint8(), wind: t.uint8(), last: t.string(), ships: t.array(Ship) },
      "State",
    );
    class Watch extends Room {
      onCreate() {
        broadcast = (size) => this.broadcastBytes(1, Buffer.alloc(size), {});
      }
    }
    class Duel extends Room {
      onCreate() {
        const state = Object.assign(new State(), opening());
        state.ships.push(Object.assign(new Ship(), ship()), Object.assign(new Ship(), ship()));
        this.state = state;
        this.onMessage(1, (client, move) => play(this.state, client.userData, move));
      }
      onJoin(client, { seat }) {
        client.userData = seat;
      }
    }
    const server = new Server({ greet: false, transport: new WebSocketTransport({ pingInterval: 0 }) });
    server.define("watch", Watch);
    server.define("duel", Duel);
    await server.listen(port, host, backlog);
  },

  async socketio() {
    const { Server } = await import("socket.io");
    const listener = http.createServer();
    const io = new Server(listener, { transports: ["websocket"] });
    io.on("connection", (socket) => socket.join("room"));
    // As text, its cheaper case: binary takes two frames.
    broadcast = (size) => io.to("room").emit("m", "0".repeat(size));
    await new Promise((done) => listener.listen(port, host, backlog, done));
  },

  async boardgame() {
    const require = createRequire(import.meta.url);
    const { INVALID_MOVE } = require("boardgame.io/core");
    const game = {
      name: "duel",
      setup: () => ({ ...opening(), ships: [ship(), ship()] }),
      disableUndo: true,
      turn: { minMoves: 1, maxMoves: 1 },
      moves: {
        move: ({ G, playerID }, move) => (play(G, Number(playerID), move) ? undefined : INVALID_MOVE),
      },
    };
    await require("boardgame.io/server")
      .Server({ games: [game], origins: [] })
      .run({ port: { port, host, backlog } });
  },
};

await peers[peer]();
console.log("ready");
for await (const line of readline.createInterface({ input: process.stdin })) {
  const [size, count, hz] = line.split(" ").map(Number);
  for (let sent = 0; sent < count; sent++) {
    broadcast(size);
    await sleep(1000 / hz);
  }
}
process.exit(0);
