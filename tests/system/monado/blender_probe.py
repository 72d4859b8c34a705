"""Runs inside Blender: starts its VR session over a floor, and writes down what it knows after each frame.

Blender's actions, bindings and navigation stay as shipped. The last argument names the file of JSON lines.
"""

import itertools
import json
import math
import sys

import bpy
from mathutils import Quaternion, Vector

HANDS = ("/user/hand/left", "/user/hand/right")
ACTIONS = ("teleport", "nav_grab", "fly_forward")

frames = open(sys.argv[-1], "a", buffering=1)
numbers = itertools.count()


def start_session() -> None:
    manager = bpy.context.window_manager
    (window,) = manager.windows
    (view,) = (area for area in window.screen.areas if area.type == "VIEW_3D")
    with bpy.context.temp_override(window=window, area=view):
        bpy.ops.wm.xr_session_toggle()


def hand(index: int) -> dict[str, object]:
    context = bpy.context
    state = context.window_manager.xr_session_state
    return {
        "grip": state.controller_grip_location_get(context, index)[:],
        "aim": state.controller_aim_location_get(context, index)[:],
        "ray": (Quaternion(state.controller_aim_rotation_get(context, index)) @ Vector((0, 0, -1)))[:],
        "actions": {name: state.action_state_get(context, "blender_default", name, HANDS[index])[0]
                    for name in ACTIONS}}


def write_frame() -> float:
    """Blender calls its timers once between frames."""
    state = bpy.context.window_manager.xr_session_state
    # The viewer is at the origin until the session has drawn.
    if state and state.is_running(bpy.context) and any(state.viewer_pose_location):
        print(json.dumps({
            "number": next(numbers), "viewer": state.viewer_pose_location[:], "hands": [hand(0), hand(1)],
            "location": state.navigation_location[:], "rotation": state.navigation_rotation[:],
            "scale": state.navigation_scale}), file=frames)
    return 0  # Seconds until the next call.


# The splash screen would swallow the actions.
bpy.context.preferences.view.show_splash = False
bpy.ops.preferences.addon_enable(module="viewport_vr_preview")
# The cube becomes a floor at height 0. The session starts at the camera, which looks along y.
floor, camera = bpy.data.objects["Cube"], bpy.data.objects["Camera"]
floor.location, floor.scale = (0, 0, -1), (100, 100, 1)
camera.location, camera.rotation_euler = (0, 0, 1.6), (math.pi / 2, 0, 0)

bpy.app.timers.register(start_session)
bpy.app.timers.register(write_frame)
