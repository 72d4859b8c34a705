#pragma once

#include <initializer_list>

#include "core/hand/units.h"
#include "settings/value.h"

namespace barehand::settings {

/// A JSON object with declared keys. Each call declares one setting: its key, type, range and description,
/// and the variable that receives it, whose value before the call is the default.
///
/// The same calls run in two modes. A Section made from a Value reads that value, and throws BadValue. One
/// made by type_of() reads nothing and collects the declarations, from which the schema and the manual's
/// tables are generated.
class Section {
public:
    using Declare = std::function<void(Section&)>;
    using Read = std::function<void(const Value&)>;

    explicit Section(const Value& object) : object_(&object) {}
    static Type type_of(const Declare& declare);

    void flag(std::string_view key, bool& target, const About& about);
    void number(std::string_view key, float& target, Range range, const About& about);
    void millimetres(std::string_view key, float& target_m, Range range, const About& about);
    void degrees(std::string_view key, float& target_rad, Range range, const About& about);
    void milliseconds(std::string_view key, Seconds& target, Range range, const About& about);

    template <typename Enum>
    void choice(std::string_view key, Enum& target, std::initializer_list<Choice> in_order,
                const About& about) {
        target = static_cast<Enum>(choose(key, static_cast<std::size_t>(target), in_order, about));
    }

    void object(std::string_view key, const About& about, const Declare& declare_members);
    /// A setting of any other type. `read` is called if the key is given.
    void value(std::string_view key, const NamedType& type, const About& about, const Read& read);

    /// The key's value, for checking one key against another. Always none while declarations are being
    /// collected.
    [[nodiscard]] std::optional<Value> given(std::string_view key) const;
    /// If `condition` is false, adds the hint "has no effect without `what`" to each of the keys that is
    /// given.
    void hint_unless(std::initializer_list<std::string_view> keys, bool condition,
                     std::string_view what) const;
    /// Declares "enabled", without which the section's other keys have no effect.
    void enabled_flag(bool& enabled, const About& about);
    /// Throws BadValue for the whole object unless `condition` holds.
    void require(bool condition, const std::string& message) const;
    /// Sets text to append to the error for a missing required key. The text must outlive the section.
    void explain_missing_keys(std::string_view why) { why_required_ = why; }
    /// The object's full key, such as "gestures.fist.curl".
    [[nodiscard]] std::string_view key() const;

private:
    explicit Section(std::vector<Declaration>& declarations) : declarations_(&declarations) {}

    /// Returns the key's value if it is given. `describe` returns its type and default, and is called only
    /// while declarations are being collected.
    template <typename Describe>
    std::optional<Value> declare(std::string_view key, const About& about, const Describe& describe);
    std::optional<float> quantity(std::string_view key, float by_default, Range range, const About& about);
    std::size_t choose(std::string_view key, std::size_t by_default, std::initializer_list<Choice> choices,
                       const About& about);

    // Exactly one of these two is set.
    const Value* object_ = nullptr;
    std::vector<Declaration>* declarations_ = nullptr;
    std::string_view why_required_;
};

}  // namespace barehand::settings
