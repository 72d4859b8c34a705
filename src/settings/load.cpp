#include "settings/load.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/hidden_keys.h"
#include "settings/last_good.h"
#include "settings/mirror.h"
#include "settings/off_switches.h"
#include "settings/presets.h"
#include "settings/stack.h"
#include "settings/unknown_keys.h"

namespace barehand::settings {
namespace {

/// One origin that exists, with the version of its documents that is being used.
struct Entry {
    enum class Version { kCurrent, kLastGood, kNone };

    Origin origin;
    std::string file_or_preset;
    std::vector<FileState> files;  // The files that were read for it.
    Chain chain;
    Version version = Version::kCurrent;
    std::string error;
    PerHand<bool> keeps_off{};

    [[nodiscard]] std::string remedy() const {
        if (keeps_off[kLeft] && keeps_off[kRight]) {
            return "the layer stays off until that is mended, as this file may be meant to switch it off";
        }
        return version == Version::kLastGood ? "keeping the last good settings"
                                             : "going on without this file";
    }
};

/// The hands for which a damaged file keeps the layer off. Damage must never turn the layer on. If the text
/// does not show whether it switches the layer off, the last good version decides; without one, both hands
/// stay off.
PerHand<bool> hands_kept_off(const Entry& entry) {
    PerHand<bool> is_off{};
    bool is_uncertain = false;
    for (const FileState& file : entry.files) {
        const OffSwitches switches = off_switches_in(file.text);
        // A switch that the last good version already has is left to that version, so that a later file can
        // still override it.
        const auto earlier = std::ranges::find(entry.chain, file.path.string(), &Document::name);
        const OffSwitches earlier_switches =
            off_switches_in(earlier == entry.chain.end()
                                ? ""
                                : earlier->json.dump(-1, ' ', false, Json::error_handler_t::replace));
        for (const Side side : kSides) {
            is_off[side] = is_off[side] || (switches.is_off[side] && !earlier_switches.is_off[side]);
        }
        // The bases of a file with valid syntax have been read too, so only invalid syntax can hide a switch.
        const bool has_bad_syntax = !file.failure && !Json::accept(file.text, true);
        const bool is_unread = file.failure && !file.is_absent() && file.dangling_link.empty();
        // If a parent folder is the broken link, the switch file may never have existed.
        const bool is_switch =
            entry.origin.is_switch && (file.dangling_link.empty() || file.dangling_link == file.path);
        is_uncertain = is_uncertain || is_switch || is_unread || (has_bad_syntax && switches.is_uncertain);
    }
    return is_uncertain && entry.version == Entry::Version::kNone ? PerHand<bool>{true, true} : is_off;
}

/// The presets that next_preset steps through: those listed in preset_cycle, or else all of them. Empty if no
/// gesture is bound to that command.
std::vector<std::string_view> presets_to_cycle(const Settings& settings) {
    for (const Side side : kSides) {
        if (binds_command(settings.pipeline[side], Command::kNextPreset)) {
            const std::vector<std::string_view>& listed = settings.exposures[side].preset_cycle;
            return listed.empty() ? preset_names() : listed;
        }
    }
    return {};
}

/// Reads origins one at a time and merges them, replacing each faulty file by its best fallback.
class Loader {
public:
    explicit Loader(LastGood* last_good) : last_good_(last_good) {}

    void add(const Origin& origin) {
        Entry entry{origin, locate(origin)};
        if (!origin.must_exist && read_watched(entry.file_or_preset, entry.files).is_absent()) {
            if (last_good_ != nullptr) {
                last_good_->forget(origin);
            }
            watch(entry);
            return;
        }
        try {
            entry.chain = read_with_bases(entry.file_or_preset, entry.files, loaded_.findings.warnings);
            check_keys(entry.chain);
        } catch (const BadFile& bad) {
            fall_back(entry, bad);
        }
        entries_.push_back(std::move(entry));
    }

    void add(const Document& document) {
        entries_.push_back(
            {.origin = {document.name}, .file_or_preset = document.name, .chain = with_presets(document)});
    }

    Loaded finish() {
        std::optional<Stack> stack;
        // When an entry falls back its presets change too, and presets are merged below every file, so the
        // merge starts over.
        while (!stack) {
            stack = try_stack();
        }
        stack->report(loaded_.findings);
        warn_of_keys_under_the_menu();
        loaded_.findings.warnings.resize(std::min(loaded_.findings.warnings.size(), kMaxWarnings));
        const std::shared_ptr<Settings> settings = mirrored_settings(*stack);
        for (const std::string_view preset : presets_to_cycle(*settings)) {
            add_to_cycle(preset, stack->documents(), *settings);
        }
        conclude_entries();
        settings->errors = loaded_.errors_with_remedies();
        settings->warnings = loaded_.findings.warnings;
        loaded_.settings = settings;
        loaded_.documents = std::make_shared<const Chain>(stack->documents());
        for (const Document& document : stack->documents()) {
            loaded_.used.push_back(document.name);
        }
        return std::move(loaded_);
    }

private:
    void watch(const Entry& entry) {
        std::ranges::copy_if(entry.files, std::back_inserter(loaded_.watched), [&](const FileState& file) {
            return std::ranges::count(loaded_.watched, file) == 0;
        });
    }

    void check_keys(const Chain& chain) {
        for (const Document& document : chain) {
            if (document.kind != Document::Kind::kFile) {
                continue;
            }
            for (const Remark& remark : key_checker_.unknown_keys(document.json)) {
                loaded_.findings.warnings.push_back(
                    fmt::format("{}: {}: {}", document.name, remark.key, remark.text));
            }
        }
    }

    /// Replaces an entry's current version by its last good one, or its last good one by nothing.
    void fall_back(Entry& entry, const BadFile& bad) const {
        std::optional<Chain> earlier;
        if (entry.version == Entry::Version::kCurrent) {
            entry.error = bad.what();
            earlier = last_good_ != nullptr ? last_good_->find(entry.origin) : std::nullopt;
        }
        entry.version = earlier ? Entry::Version::kLastGood : Entry::Version::kNone;
        entry.chain = std::move(earlier).value_or(Chain());
        for (const Document& document : Stack::files_of(entry.chain)) {
            read_watched(document.name, entry.files);  // A base may have gained an off switch since then.
        }
        entry.keeps_off = hands_kept_off(entry);
        Json off;
        for (const Side side : kSides) {
            if (entry.keeps_off[side]) {
                off[name_of(side)]["enabled"] = false;
            }
        }
        if (!off.is_null()) {
            entry.chain.push_back({entry.file_or_preset + " (damaged)", off});
        }
    }

    /// The menu offers no order to choose, and a game's preset must not undo one for the player.
    [[nodiscard]] Chain in_order_for_the_menu(Chain built_in) const {
        const auto names_a_preset = [](const Entry& entry) {
            return entry.origin.is_from_menu && entry.chain.size() > 1;
        };
        if (std::ranges::any_of(entries_, names_a_preset)) {
            std::stable_partition(built_in.begin(), built_in.end(), [](const Document& document) {
                return document.preset_name().empty() ||
                       !find_preset(document.preset_name())->is_for_the_player();
            });
        }
        return built_in;
    }

    /// Merges all entries. If one is faulty, it falls back and the result is none.
    std::optional<Stack> try_stack() {
        std::vector<Chain> chains;
        std::ranges::transform(entries_, std::back_inserter(chains), &Entry::chain);
        Stack stack;
        Entry* culprit = nullptr;
        try {
            // A conflict between presets is blamed on the last entry that names a preset.
            for (Entry& entry : entries_) {
                culprit = Stack::files_of(entry.chain).size() < entry.chain.size() ? &entry : culprit;
            }
            stack.push(in_order_for_the_menu(Stack::built_in_of(chains)));
            for (Entry& entry : entries_) {
                culprit = &entry;
                stack.push(Stack::files_of(entry.chain));
            }
        } catch (const BadFile& bad) {
            if (culprit == nullptr || culprit->version == Entry::Version::kNone) {
                throw;
            }
            fall_back(*culprit, bad);
            return std::nullopt;
        }
        return stack;
    }

    std::shared_ptr<Settings> mirrored_settings(const Stack& stack) {
        try {
            return is_left_handed(stack.documents()) ? Stack::settings_of(stack.documents())
                                                     : stack.settings();
        } catch (const BadFile& bad) {
            loaded_.findings.errors.push_back(fmt::format("{}, once left and right are swapped", bad.what()));
            loaded_.remedies.emplace_back("going on without the mirror");
            return stack.settings();
        }
    }

    /// Appends to `settings.cycle` the settings that result when `preset` replaces all the presets in
    /// `documents`.
    void add_to_cycle(std::string_view preset, Chain documents, Settings& settings) {
        std::erase_if(documents,
                      [](const Document& document) { return document.kind == Document::Kind::kPreset; });
        try {
            std::vector<FileState> no_files;
            Chain variant = Stack::built_in_of(
                {documents, read_with_bases(std::string(preset), no_files, loaded_.findings.warnings)});
            std::ranges::move(Stack::files_of(documents), std::back_inserter(variant));
            settings.cycle.push_back(Stack::settings_of(variant));
        } catch (const BadFile& bad) {
            loaded_.findings.warnings.push_back(
                fmt::format("{}; so next_preset leaves out {}", bad.what(), preset));
        }
    }

    /// Someone who edits a key by hand must learn that an earlier choice in the menu hides it.
    void warn_of_keys_under_the_menu() {
        for (auto menu = entries_.begin(); menu != entries_.end(); ++menu) {
            if (!menu->origin.is_from_menu || menu->chain.empty()) {
                continue;
            }
            for (const Entry& lower : std::span(entries_.begin(), menu)) {
                if (!lower.origin.is_from_menu && lower.file_or_preset != calibration_file()) {
                    std::ranges::move(keys_hidden_by(menu->chain.back(), Stack::files_of(lower.chain)),
                                      std::back_inserter(loaded_.findings.warnings));
                }
            }
        }
    }

    /// Reports each distinct error once. A folder that is a broken link gives the same error for every file
    /// in it, even those that never existed.
    void report_error(const Entry& entry) {
        std::vector<std::string>& errors = loaded_.findings.errors;
        const auto same = std::ranges::find(errors, entry.error);
        if (same == errors.end()) {
            errors.push_back(entry.error);
            loaded_.remedies.push_back(entry.remedy());
        } else if (entry.version == Entry::Version::kLastGood) {
            loaded_.remedies[same - errors.begin()] = entry.remedy();
        }
    }

    void conclude_entries() {
        for (const Entry& entry : entries_) {
            watch(entry);
            if (entry.version != Entry::Version::kCurrent) {
                report_error(entry);
            } else if (last_good_ != nullptr && !entry.files.empty()) {
                last_good_->keep(entry.origin, entry.chain);
            }
        }
    }

    LastGood* last_good_;
    KeyChecker key_checker_;
    std::vector<Entry> entries_;
    Loaded loaded_;
};

}  // namespace

std::vector<std::string> Loaded::errors_with_remedies() const {
    std::vector<std::string> messages;
    std::ranges::transform(
        findings.errors, remedies, std::back_inserter(messages),
        [](const std::string& error, const std::string& remedy) { return error + "; " + remedy; });
    return messages;
}

Loaded load(const std::vector<Origin>& origins, LastGood* last_good, const Document* on_top) {
    Loader loader(last_good);
    for (const Origin& origin : origins) {
        loader.add(origin);
    }
    if (on_top != nullptr) {
        loader.add(*on_top);
    }
    return loader.finish();
}

Loaded load_as_at_start(const std::vector<Origin>& origins, const Document* on_top) {
    LastGood last_good(LastGood::Access::kRead);
    return load(origins, &last_good, on_top);
}

std::shared_ptr<const Settings> load_over_default(const Document& document) {
    return Stack::settings_of({preset_document(presets().front().name), document});
}

}  // namespace barehand::settings
