#include "link/sounds.h"

#include <fmt/format.h>

#include <cmath>
#include <fstream>

namespace barehand::link {
namespace {

constexpr std::uint32_t kSampleRateHz = 22050;

void write_little_endian(std::ostream& out, std::uint32_t number, int bytes) {
    for (int byte = 0; byte < bytes; ++byte) {
        out.put(static_cast<char>(number >> (8 * byte)));
    }
}

/// Starts a WAV file of 16-bit stereo.
void write_wav_header(std::ostream& out, std::uint32_t sample_count) {
    constexpr std::uint32_t kBytesPerSample = 4;
    write_little_endian(out << "RIFF", 36 + sample_count * kBytesPerSample, 4);
    write_little_endian(out << "WAVEfmt ", 16, 4);
    write_little_endian(out, 1, 2);  // uncompressed
    write_little_endian(out, 2, 2);  // channels
    write_little_endian(out, kSampleRateHz, 4);
    write_little_endian(out, kSampleRateHz * kBytesPerSample, 4);
    write_little_endian(out, kBytesPerSample, 2);
    write_little_endian(out, 16, 2);  // bits
    write_little_endian(out << "data", sample_count * kBytesPerSample, 4);
}

bool is_grabbing(const HandDiagnostics& hand) {
    return hand.source == Source::kHand && hand.controls[kSqueeze] >= 0.5F;
}

}  // namespace

void Sounds::update(const Diagnostics& now) {
    constexpr Tone kPauseTone{"pause", 660, 330, from_ms(300)};
    constexpr Tone kResumeTone{"resume", 330, 660, from_ms(300)};
    speaker_.tidy();
    if (before_ && before_->time < now.time) {
        if (now.paused != before_->paused) {
            play(now.paused ? kPauseTone : kResumeTone, std::nullopt);
        }
        for (const Side side : kSides) {
            update_hand(side, now);
        }
    }
    before_ = now;
}

void Sounds::update_hand(Side side, const Diagnostics& now) {
    constexpr Tone kGrabTone{"grab", 900, 1300, from_ms(40)};
    constexpr Tone kDropTone{"drop", 700, 450, from_ms(50)};
    constexpr Tone kSleepTone{"sleep", 300, 220, from_ms(140)};
    constexpr Tone kWakeTone{"wake", 220, 300, from_ms(140)};
    constexpr Tone kHapticTone{"haptic", 2200, 2200, from_ms(15)};
    // Apps send a pulse every frame for as long as something buzzes.
    constexpr Seconds kHapticToneInterval = from_ms(150);
    const HandDiagnostics& hand = now.hands[side];
    const HandDiagnostics& earlier = before_->hands[side];
    if (is_grabbing(hand) != is_grabbing(earlier)) {
        play(is_grabbing(hand) ? kGrabTone : kDropTone, side);
    }
    if (hand.asleep != earlier.asleep && hand.present && earlier.present) {
        play(hand.asleep ? kSleepTone : kWakeTone, side);
    }
    if (hand.haptic_pulses > earlier.haptic_pulses &&
        std::chrono::abs(now.time - buzzed_at_[side]) >= kHapticToneInterval) {
        buzzed_at_[side] = now.time;
        play(kHapticTone, side);
    }
}

void Sounds::play(const Tone& tone, std::optional<Side> ear) {
    constexpr float kPeakAmplitude = 12000;
    const std::filesystem::path path =
        folder_ / fmt::format("{}-{}.wav", tone.name, ear ? name_of(*ear) : "both");
    if (!std::filesystem::exists(path)) {
        std::ofstream file(path, std::ios::binary);
        const auto count = static_cast<std::uint32_t>(tone.length.count() * kSampleRateHz);
        write_wav_header(file, count);
        float phase_rad = 0;
        for (std::uint32_t sample = 0; sample < count; ++sample) {
            const float fraction = static_cast<float>(sample) / static_cast<float>(count);
            phase_rad += 2 * kPi * std::lerp(tone.from_hz, tone.to_hz, fraction) / kSampleRateHz;
            const float level = kPeakAmplitude * std::sin(kPi * fraction) * std::sin(phase_rad);
            for (const Side side : kSides) {
                const auto heard = static_cast<std::int16_t>(ear.value_or(side) == side ? level : level / 4);
                write_little_endian(file, static_cast<std::uint16_t>(heard), 2);
            }
        }
    }
    speaker_.play(path);
}

}  // namespace barehand::link
