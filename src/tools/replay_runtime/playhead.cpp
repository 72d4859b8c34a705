#include "tools/replay_runtime/playhead.h"

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "platform/system.h"
#include "tools/replay_runtime/control.h"

namespace barehand::replay {
namespace {

constexpr XrTime kFirstEpoch = 10'000'000'000;
constexpr XrDuration kFirstPeriod = 11'111'111;
constexpr XrDuration kLongestPeriod = 100'000'000;
// This covers the 50 ms of history that OpenXR requires, at up to 600 Hz.
constexpr std::size_t kKeptFrames = 32;

}  // namespace

Playhead::Playhead()
    : history_(kKeptFrames), epoch_(kFirstEpoch), period_(kFirstPeriod), now_(kFirstEpoch - kFirstPeriod) {
    history_[0].time = now_;
    if (const auto path = platform::variable(kTraceVariable)) {
        for (const std::string& quirk : reader_.emplace(*path).header().runtime_quirks) {
            quirks_.add(quirk);
        }
    }
    std::istringstream names(platform::variable(kQuirksVariable).value_or(""));
    for (std::string quirk; std::getline(names, quirk, ',');) {
        quirks_.add(quirk);
    }
}

void Playhead::push(const trace::Frame& frame) {
    next_ = frame;
    has_next_ = true;
}

void Playhead::read_next() {
    if (const auto frame = reader_->next()) {
        push(*frame);
        return;
    }
    if (const auto& warning = reader_->warning()) {
        std::fputs(("barehand replay runtime: warning: " + *warning + "\n").c_str(), stderr);
    }
    has_ended_ = true;
}

bool Playhead::advance() {
    if (reader_ && !has_next_ && !has_ended_) {
        read_next();
    }
    if (!has_next_) {
        now_ += period_;
        return false;
    }
    has_next_ = false;
    if (epoch_ + next_.t.count() <= now_) {
        epoch_ = now_ + period_ - next_.t.count();
    }
    const XrTime time = epoch_ + next_.t.count();
    period_ = shown_ == 0 ? period_ : std::min(time - now_, kLongestPeriod);
    now_ = time;

    const std::optional<Pose> origin = next_.recentre ? next_.recentre : latest().local_origin;
    TimedFrame& current = history_[++shown_ % kKeptFrames];
    current.time = now_;
    current.local_origin = origin;
    for (const Side side : kSides) {
        has_shown_joints_ = has_shown_joints_ || next_.hands[side].active;
        next_.hands[side].active = next_.hands[side].active && !quirks_.system_without_hands;
    }
    current.frame = next_;
    for (const Side side : kSides) {
        hand_quirks_[side].apply(quirks_, Time(now_), next_, current.frame.hands[side]);
    }
    return true;
}

const TimedFrame& Playhead::back(std::size_t frames) const {
    return history_[(shown_ - frames) % kKeptFrames];
}

FramePair Playhead::at(XrTime time) const {
    const std::size_t oldest = std::min(shown_, kKeptFrames - 1);
    std::size_t frames = 0;
    while (frames < oldest && back(frames).time > time) {
        ++frames;
    }
    return {back(frames), frames < oldest ? &back(frames + 1) : nullptr};
}

}  // namespace barehand::replay
