// Preloaded into EverShop, which would listen on every interface and has no setting for its address.
import net from "node:net";

const { listen } = net.Server.prototype;
net.Server.prototype.listen = function (port) {
  return listen.call(this, Number(port), "127.0.0.1");
};

const { connect } = net.Socket.prototype;
net.Socket.prototype.connect = function (...given) {
  const [first, second] = given.flat();
  const host = typeof first === "object" ? first.host : second;
  if (typeof host === "string" && !["127.0.0.1", "localhost"].includes(host)) {
    process.nextTick(() => this.destroy(new Error("this shop makes no outside calls")));
    return this;
  }
  return connect.apply(this, given);
};
