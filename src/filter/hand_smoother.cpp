#include "filter/hand_smoother.h"

namespace barehand {
namespace {

constexpr ChannelTuning kPositionTuning{0.0011F, 3e-6F, 0.5F};
constexpr ChannelTuning kOrientationTuning{0.0045F, 3e-5F, 3};
constexpr ChannelTuning kFingerTuning{0.009F, 1e-4F, 60};

template <int Size, class Whole>
auto part(const Channel<Size>& /*channel*/, Whole& bones, int start) {
    return bones.values.template segment<Size>(start);
}

}  // namespace

template <class Self, class Visit>
void HandSmoother::each_channel(Self& self, Visit visit) {
    visit(self.wrist_orientation_, 0, kOrientationTuning);
    visit(self.wrist_position_, 4, kPositionTuning);
    visit(self.palm_, Bones::kPalmStart, kFingerTuning);
    int start = Bones::kFingersStart;
    for (auto& finger : self.fingers_) {
        visit(finger, start, kFingerTuning);
        start += Bones::kFingerSize;
    }
}

void HandSmoother::restart(const Bones& sample) {
    each_channel(*this, [&](auto& channel, int start, const ChannelTuning& tuning) {
        channel.restart(part(channel, sample, start), tuning);
    });
    bones_ = sample;
}

void HandSmoother::update(const FilterParams& params, const Bones& sample, Seconds elapsed) {
    const float strength = params.smoothing.enabled ? std::max(params.smoothing.strength, 0.01F) : 0.01F;
    each_channel(*this, [&](auto& channel, int start, const ChannelTuning& tuning) {
        const float scale = std::max(params.stillness.radius_m / kPositionTuning.noise, 1.1F);
        channel.update(part(channel, sample, start), elapsed.count(), tuning, strength,
                       params.stillness.enabled ? scale * tuning.noise : 0);
        part(channel, bones_, start) = channel.value();
    });
}

Bones HandSmoother::rates() const {
    Bones rates;
    each_channel(*this, [&](const auto& channel, int start, const ChannelTuning& /*tuning*/) {
        part(channel, rates, start) = channel.rate();
    });
    return rates;
}

}  // namespace barehand
