#pragma once

// The smoother's constants. They were searched for together, on recordings and simulated motion at several
// rates and noise levels, so change one only with the others' effect in view.
namespace barehand {

/// What differs between parts of the hand. Units are the part's own: metres, or quaternion components.
struct PartTuning {
    float least_noise;       // RMS; a quieter tracker is treated as this noisy
    float glitch;            // a smaller miss is never taken for a glitch
    float units_per_held_m;  // how the user's stillness radius applies; zero where it does not
    float agility;           // spectral density of jerk, near rest
    float agility_by_rate;   // and its growth with the squared rate
    float noise_weight;      // how much of the measured noise the motion model allows for
    float evidence_gain;
    float signs_at_rest;  // signs of motion, in units of the noise, that speak neither for nor against it
};

inline constexpr PartTuning kWristPositionTuning{.least_noise = 0.0002F,
                                                 .glitch = 0.008F,
                                                 .units_per_held_m = 1,
                                                 .agility = 0.18F,
                                                 .agility_by_rate = 1800,
                                                 .noise_weight = 0.66F,
                                                 .evidence_gain = 0.065F,
                                                 .signs_at_rest = 1.2F};
inline constexpr PartTuning kWristOrientationTuning{.least_noise = 0.0008F,
                                                    .glitch = 0.03F,
                                                    .units_per_held_m = 2.8F,
                                                    .agility = 52,
                                                    .agility_by_rate = 32,
                                                    .noise_weight = 0.37F,
                                                    .evidence_gain = 0.23F,
                                                    .signs_at_rest = 1.7F};
inline constexpr PartTuning kFingerTuning{.least_noise = 0.002F,
                                          .glitch = 0.08F,
                                          .units_per_held_m = 0,
                                          .agility = 46,
                                          .agility_by_rate = 5100,
                                          .noise_weight = 0.34F,
                                          .evidence_gain = 0.55F,
                                          .signs_at_rest = 0.7F};

// Measuring noise.
inline constexpr float kNoiseMemoryS = 0.8F;
inline constexpr float kNoiseCap = 1.7F;  // in units of the present estimate

// The motion model.
inline constexpr float kStrokeStiffness = 180;  // 1/s^2
inline constexpr float kStrokeDamping = 48;     // 1/s
inline constexpr float kAgilityByAcceleration = 75;
inline constexpr float kTimingVarianceS2 = 3.4e-7F;
inline constexpr float kSurpriseAbove = 5.8F;  // times the expected squared miss
inline constexpr float kJoltInRate = 0.44F;
inline constexpr float kJoltInAcceleration = 0.2F;
inline constexpr float kJoltInValueAlone = 0.078F;

// The rest model.
inline constexpr float kCreepFadeS = 0.08F;
inline constexpr float kCreepAgility = 0.75F;
inline constexpr float kArrivalVariance = 0.091F;
inline constexpr float kArrivalRateVariance = 2.1F;
inline constexpr float kDragFrames = 42;

// Choosing between them, and holding.
inline constexpr float kRateAsSignS2 = 0.00026F;
inline constexpr float kMissAsSign = 0.12F;
inline constexpr float kEvidenceExponent = 0.41F;
inline constexpr float kStartsPerS = 0.21F;
inline constexpr float kStopsPerS = 0.36F;
inline constexpr float kHoldInNoise = 0.35F;

// The coasting wrist's oscillator.
inline constexpr float kCoastRadps = 7.4F;
inline constexpr float kCoastDamping = 6.4F;  // 1/s

// Measuring slow wander.
inline constexpr float kMostWander = 2.4F;  // in units of the quick noise's variance
inline constexpr float kStrayMemoryS = 0.16F;
inline constexpr float kWanderMemoryS = 1.5F;
inline constexpr float kFirstWander = 1.4F;  // until it is known, err on the steady side

}  // namespace barehand
