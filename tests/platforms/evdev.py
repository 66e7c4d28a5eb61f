"""Input devices that an unchanged gilrs finds through udev and reads through evdev. It must run inside umockdev-wrapper."""

import contextlib
import os
import struct
import time
from dataclasses import dataclass

import gi

gi.require_version("UMockdev", "1.0")
from gi.repository import GLib, UMockdev

# From the kernel's input-event-codes.h.
KEY, ABSOLUTE, FORCE_FEEDBACK, RUMBLE = 1, 3, 21, 0x50
SOUTH, EAST, TRIGGER_BUTTON = 304, 305, 288
LEFT_X, LEFT_Y, LEFT_TRIGGER, HAT_Y = 0, 1, 2, 17
STICK, TRIGGER, HAT = (-32768, 32767), (0, 255), (-1, 1)


@dataclass
class Model:
    name: str
    vendor: int
    product: int
    buttons: list[int]
    axes: dict[int, tuple[int, int]]
    rumbles: bool = False


PAD_BUTTONS = [304, 305, 307, 308, 310, 311, 314, 315, 316, 317, 318]
PAD_AXES = {0: STICK, 1: STICK, 2: TRIGGER, 3: STICK, 4: STICK, 5: TRIGGER, 16: HAT, 17: HAT}
XBOX = Model("Microsoft X-Box 360 pad", 0x045E, 0x028E, PAD_BUTTONS, PAD_AXES, rumbles=True)
STEAM = Model("Steam Virtual Gamepad", 0x28DE, 0x11FF, PAD_BUTTONS, PAD_AXES)
NO_NAME = Model("USB Gamepad", 0x1234, 0x5678, PAD_BUTTONS, PAD_AXES)
PEDALS = Model("Rudder Pedals", 0x1234, 0x0001, [TRIGGER_BUTTON], {0: STICK, 1: STICK})


def bits(size: int, numbers) -> bytes:
    return sum(1 << number for number in numbers).to_bytes(size, "little")


class Device:
    def __init__(self, bed: UMockdev.Testbed, number: int, model: Model):
        self.bed, self.model = bed, model
        self.node, self.path = f"/dev/input/event{number}", f"/devices/virtual/input/input{number}/event{number}"
        # The strengths of the two motors in each effect that the game has uploaded.
        self.rumbles: list[tuple[int, int]] = []
        self.driver = UMockdev.IoctlBase()
        self.driver.connect("handle-ioctl", self.answer)
        bed.attach_ioctl(self.node, self.driver)
        bed.add_from_string(
            f"P: {self.path}\nN: input/event{number}\nE: DEVNAME={self.node}\nE: SUBSYSTEM=input\n"
            f"E: ID_INPUT=1\nE: ID_INPUT_JOYSTICK=1\nE: MAJOR=13\nE: MINOR={64 + number}\nA: dev=13:{64 + number}\n"
        )

    def answer(self, _driver: UMockdev.IoctlBase, client: UMockdev.IoctlClient) -> bool:
        # A game may end in the middle of an ioctl.
        with contextlib.suppress(GLib.Error):
            self.carry_out(client)
        client.complete(0, 0)
        return True

    def carry_out(self, client: UMockdev.IoctlClient) -> None:
        """Does what the kernel's evdev driver would for an ioctl."""
        number, size = client.get_request() & 0xFF, client.get_request() >> 16 & 0x3FFF
        model = self.model
        answers = {
            0x02: struct.pack("4H", 3, model.vendor, model.product, 0x114),
            0x06: model.name.encode(),
            0x18: b"",
            0x20 + KEY: bits(96, model.buttons),
            0x20 + ABSOLUTE: bits(8, model.axes),
            0x20 + FORCE_FEEDBACK: bits(16, [RUMBLE, 0x58, 0x59, 0x5A, 0x60] if model.rumbles else []),
            **{0x40 + axis: struct.pack("6i", 0, low, high, 0, 0, 0) for axis, (low, high) in model.axes.items()},
        }
        if number in answers:
            client.get_arg().resolve(0, size).update(0, answers[number].ljust(size, b"\0")[:size])
        elif number == 0x80:
            effect = client.get_arg().resolve(0, size)
            self.rumbles.append(struct.unpack_from("2H", bytes(effect.retrieve()), 16))
            effect.update(2, struct.pack("h", 0))

    def send(self, kind: int, code: int, *values: int) -> None:
        for value in values:
            seconds, microseconds = divmod(time.time_ns() // 1000, 10**6)
            event, end_of_report = (struct.pack("llHHi", seconds, microseconds, *it) for it in [(kind, code, value), (0, 0, 0)])
            os.write(self.bed.get_dev_fd(self.node), event + end_of_report)
            time.sleep(0.05)

    def press(self, button: int) -> None:
        self.send(KEY, button, 1, 0)

    def unplug(self) -> None:
        self.bed.uevent("/sys" + self.path, "remove")

    def plug(self) -> None:
        self.bed.uevent("/sys" + self.path, "add")
