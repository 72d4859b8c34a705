#pragma once

#include <openxr/openxr.h>

#include <array>
#include <cstdint>

#include "core/hand/side.h"

namespace barehand::test {

/// One side of a packet for Monado's remote driver. The pose is both the wrist's and the Index controller's.
struct RemoteHand {
    struct Button {
        bool click = false;
        bool touch = false;
    };

    XrPosef pose{{0, 0, 0, 1}, {}};
    std::array<XrVector3f, 2> velocities{};
    std::array<float, 5> curls{};  // from the little finger to the thumb; 0 is straight
    float trigger = 0;
    float squeeze = 0;
    float squeeze_force = 0;
    XrVector2f thumbstick{};
    std::array<float, 3> trackpad{};
    bool tracked = false;
    bool controller_on = false;
    Button system, a, b, trigger_button, thumbstick_button;
    std::array<std::uint8_t, 4> unused{};
};

/// A connection to the driver, for a test that must act between two of its own calls. remote.py is for the
/// rest.
class Remote {
public:
    Remote();
    Remote(const Remote&) = delete;
    Remote& operator=(const Remote&) = delete;
    ~Remote();

    /// Nothing is acknowledged. Once an app finds the head at `head_x_m`, the hands are in place too.
    void send(const PerHand<RemoteHand>& hands, float head_x_m);

private:
    struct Packet {
        std::array<char, 8> magic;
        std::array<std::uint8_t, 96> eyes;
        XrPosef head;
        std::array<std::uint8_t, 4> unused;
        PerHand<RemoteHand> hands;
    };
    static_assert(sizeof(Packet) == 376);

    int socket_;
    Packet packet_{};
};

}  // namespace barehand::test
