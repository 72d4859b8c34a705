#pragma once

// The smoother's constants. They were searched for together, on recordings and simulated motion at several
// rates and noise levels, so change one only with the others' effect in view.
namespace barehand {

/// What differs between the wrist's two parts. Units are the part's own: metres, or quaternion components.
struct PartTuning {
    float least_noise;       // RMS; a quieter tracker is treated as this noisy
    float glitch;            // a smaller miss is never taken for a glitch
    float units_per_held_m;  // how the user's stillness radius applies
    float agility;           // spectral density of jerk, near rest
    float agility_by_rate;   // and its growth with the squared rate
    float noise_weight;      // how much of the measured noise the motion model allows for
    float evidence_gain;
    float signs_at_rest;  // signs of motion, in units of the noise, that speak neither for nor against it
};

inline constexpr PartTuning kWristPositionTuning{.least_noise = 0.0002F,
                                                 .glitch = 0.008F,
                                                 .units_per_held_m = 1,
                                                 .agility = 0.091F,
                                                 .agility_by_rate = 5400,
                                                 .noise_weight = 1,
                                                 .evidence_gain = 0.056F,
                                                 .signs_at_rest = 0.78F};
inline constexpr PartTuning kWristOrientationTuning{.least_noise = 0.0008F,
                                                    .glitch = 0.03F,
                                                    .units_per_held_m = 2.8F,
                                                    .agility = 90,
                                                    .agility_by_rate = 34,
                                                    .noise_weight = 0.23F,
                                                    .evidence_gain = 0.22F,
                                                    .signs_at_rest = 2};

// Measuring noise.
inline constexpr float kNoiseMemoryS = 0.8F;
inline constexpr float kNoiseCap = 2.4F;  // in units of the present estimate

// The motion model.
inline constexpr float kStrokeStiffness = 350;  // 1/s^2
inline constexpr float kStrokeDamping = 88;     // 1/s
inline constexpr float kAgilityByAcceleration = 45;
inline constexpr float kTimingVarianceS2 = 1.9e-7F;
inline constexpr float kSurpriseAbove = 9.2F;  // times the expected squared miss
inline constexpr float kJoltInRate = 0.25F;
inline constexpr float kJoltInAcceleration = 0.25F;
inline constexpr float kJoltInValueAlone = 0.053F;

// The rest model.
inline constexpr float kCreepFadeS = 0.075F;
inline constexpr float kCreepAgility = 0.52F;
inline constexpr float kArrivalVariance = 0.17F;
inline constexpr float kArrivalRateVariance = 1.6F;
inline constexpr float kDragFrames = 130;

// Choosing between them, and holding.
inline constexpr float kRateAsSignS2 = 0.00011F;
inline constexpr float kMissAsSign = 0.047F;
inline constexpr float kEvidenceExponent = 0.18F;
inline constexpr float kStartsPerS = 0.64F;
inline constexpr float kStopsPerS = 1.2F;
inline constexpr float kHoldInNoise = 0.35F;

// The coasting wrist's oscillator.
inline constexpr float kCoastRadps = 6.1F;
inline constexpr float kCoastDamping = 11;  // 1/s

// Measuring slow wander.
inline constexpr float kMostWander = 2.2F;  // in units of the quick noise's variance
inline constexpr float kStrayMemoryS = 0.37F;
inline constexpr float kWanderMemoryS = 0.95F;
inline constexpr float kFirstWander = 0.39F;  // what white noise gives
inline constexpr float kLeadMemoryS = 0.18F;
inline constexpr float kLeastWander = 0.28F;

// Fingers. An eagerness is the low-pass filter's cutoff, in 1/s.
inline constexpr float kFingerLeastNoise = 0.002F;
inline constexpr float kFingerGlitch = 0.08F;
inline constexpr float kFingerClearPull = 2;
inline constexpr float kFingerFirstEagerness = 90;
inline constexpr float kFingerLeadMemoryS = 0.086F;
inline constexpr float kFingerMissAsLead = 0.097F;
inline constexpr float kFingerOpening = 28;
inline constexpr float kFingerMostEagerness = 210;
inline constexpr float kFingerSettling = 0.18F;
inline constexpr float kFingerLeastEagerness = 0.23F;
inline constexpr float kFingerHoldInNoise = 0.1F;

}  // namespace barehand
