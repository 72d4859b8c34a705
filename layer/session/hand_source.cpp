#include "layer/session/hand_source.h"

#include "layer/hands/own_trackers.h"

namespace barehand::layer {
namespace {

class LiveSource final : public HandSource {
public:
    LiveSource(const Runtime& runtime, XrSystemId system, XrSession session)
        : trackers_(runtime, system, session) {}

    std::string start() override { return trackers_.start(); }
    void destroy_handles() override { trackers_.destroy_handles(); }

    void read(const Request& request, World& world, RawFrame& raw, Status& status) override {
        status.result = trackers_.read(world, request.time, raw);
        raw.eyes =
            request.eyes != nullptr ? request.eyes->locate(world, raw.head, request.time) : std::nullopt;
        for (RawHand& hand : raw.hands) {
            // A headset on a desk or a forehead still sees hands, which then mean nothing.
            hand.is_withheld = hand.sample.active && !request.is_worn;
            hand.sample.active = hand.sample.active && request.is_worn;
            status.has_runtime_aim = status.has_runtime_aim || hand.aim;
        }
    }

private:
    OwnTrackers trackers_;
};

class TraceSource final : public HandSource {
public:
    explicit TraceSource(recording::Player& player) : player_(player) {}

    std::string start() override { return ""; }

    void read(const Request& /*request*/, World& world, RawFrame& raw, Status& status) override {
        status.is_interrupted = !player_.next(raw);
        world.clear_cache();
    }

    void on_frame(const Frame& frame) override { player_.log_presses(frame); }

private:
    recording::Player& player_;
};

}  // namespace

std::unique_ptr<HandSource> make_live_source(const Runtime& runtime, XrSystemId system, XrSession session) {
    return std::make_unique<LiveSource>(runtime, system, session);
}

std::unique_ptr<HandSource> make_trace_source(recording::Player& player) {
    return std::make_unique<TraceSource>(player);
}

}  // namespace barehand::layer
