package dreamlog.ops.ui.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dreamlog.events.BadUsage;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parameters of a request. No complaint repeats a value, which may be a person's text. */
public record Call(Map<String, String> parameters) {
    /** From a query or a form, which have the same encoding. */
    static Call decode(@Nullable String encoded) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : encoded == null ? new String[0] : encoded.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            try {
                parameters.put(parts[0], parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "");
            } catch (IllegalArgumentException e) {
                throw new BadUsage("The request is not URL-encoded.");
            }
        }
        return new Call(parameters);
    }

    public Optional<String> optional(String name) {
        return Optional.ofNullable(parameters.get(name)).filter(value -> !value.isBlank());
    }

    public String text(String name) {
        return optional(name).orElseThrow(() -> new BadUsage("The request lacks its " + name + "."));
    }

    public int number(String name) {
        return Integer.parseInt(digits(name, 7));
    }

    public long id(String name) {
        // That of an imported message is negative.
        return Long.parseLong(text(name).matches("-\\d{1,18}") ? text(name) : digits(name, 18));
    }

    private String digits(String name, int most) {
        String digits = text(name);
        if (!digits.matches("\\d{1," + most + "}")) {
            throw new BadUsage("The request's " + name + " must be a whole number.");
        }
        return digits;
    }
}
