#pragma once

#include <initializer_list>

#include "core/hand/units.h"
#include "settings/value.h"

namespace barehand::settings {

/// An object of declared keys. Each call declares one setting: its key, type, range and meaning, and the
/// variable that takes it, whose value before the call is the default.
///
/// The same calls serve two ends. Made from a Value, a Section reads it, and throws BadValue. Made by
/// type_of(), it reads nothing and notes the declarations, from which come the schema and the manual's
/// tables.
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

    /// For checking one declared key against another. Always none while declarations are being noted.
    [[nodiscard]] std::optional<Value> given(std::string_view key) const;
    /// Gives a hint for each of the keys that is given while `condition`, which `what` words, is false.
    void need(std::initializer_list<std::string_view> keys, bool condition, std::string_view what) const;
    /// Declares "enabled", without which the section's other keys have no effect.
    void on_switch(bool& enabled, const About& about);
    /// Throws for the whole object unless `condition` holds.
    void require(bool condition, const std::string& complaint) const;
    /// Adds to the complaint about a required key that is missing. The text must outlive the section.
    void explain_missing_keys(std::string_view why) { why_required_ = why; }
    /// Such as "gestures.fist.curl".
    [[nodiscard]] std::string_view key() const;

private:
    explicit Section(std::vector<Declaration>& declarations) : declarations_(&declarations) {}

    /// The key's value if it is given. `describe` yields its type and default, and is called only to note
    /// them.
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
