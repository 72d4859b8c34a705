"""A client for Monado's remote driver, which takes its head, hands and controllers from a socket."""

import socket
import struct
from dataclasses import dataclass

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # x, y, z, w
Curls = tuple[float, float, float, float, float]  # little, ring, middle, index, thumb; 0 is straight

OPEN: Curls = (0, 0, 0, 0, 0)
FIST: Curls = (1, 1, 1, 1, 1)
PINCH: Curls = (0, 0, 0, 1, 0.95)
MIDDLE_PINCH: Curls = (0, 0, 0.8, 0, 0.95)
HALF_CLOSED: Curls = (0.5, 0.5, 0.5, 0.5, 0.5)

ADDRESS = ("127.0.0.1", 4242)
MAGIC = b"mndrmt3\0"
PACKET_BYTES = 376
LEFT_OFFSET, RIGHT_OFFSET = 136, 256
# Pose, velocities, curls, analog inputs, trackpad (unused), the two switches, then buttons and their touches.
HAND_LAYOUT = struct.Struct("<4f 3f 3f 3f 5f 5f 12x ?? ?x ?x ?x ?x")


@dataclass(frozen=True)
class Hand:
    """One side. The pose is both the wrist's and the controller's, in metres above the floor."""

    position: Vector
    orientation: Quaternion = (0, 0, 0, 1)
    velocity: Vector = (0, 0, 0)
    angular_velocity: Vector = (0, 0, 0)
    curls: Curls = OPEN
    tracked: bool = True
    controller_on: bool = False
    trigger: float = 0
    squeeze: float = 0
    squeeze_force: float = 0
    thumbstick: tuple[float, float] = (0, 0)
    system_click: bool = False
    a_click: bool = False
    b_click: bool = False
    trigger_click: bool = False

    def pack_into(self, packet: bytearray, offset: int) -> None:
        HAND_LAYOUT.pack_into(
            packet, offset, *self.orientation, *self.position, *self.velocity, *self.angular_velocity,
            *self.curls, self.trigger, self.squeeze, self.squeeze_force, *self.thumbstick, self.tracked,
            self.controller_on, self.system_click, self.a_click, self.b_click, self.trigger_click)


class Remote:
    """The driver serves one client at a time, keeps the last state sent, and acknowledges nothing."""

    def __init__(self, timeout_s: float) -> None:
        self._socket = socket.create_connection(ADDRESS, timeout_s)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # The greeting is the state at reset, then the present one.
        with self._socket.makefile("rb") as stream:
            greeting = stream.read(2 * PACKET_BYTES)
        if len(greeting) != 2 * PACKET_BYTES:
            raise RuntimeError(f"Monado's remote driver hung up after {len(greeting)} bytes")
        self._packet = bytearray(MAGIC + greeting[len(MAGIC):PACKET_BYTES])

    def send(self, left: Hand, right: Hand) -> None:
        left.pack_into(self._packet, LEFT_OFFSET)
        right.pack_into(self._packet, RIGHT_OFFSET)
        self._socket.sendall(self._packet)

    def close(self) -> None:
        self._socket.close()
