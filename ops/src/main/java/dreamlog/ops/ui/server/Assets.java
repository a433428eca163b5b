package dreamlog.ops.ui.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's own files. They are fixed, and hold nothing from the home. */
final class Assets {
    private static final Pattern NAME = Pattern.compile("(?:views/)?[a-z]+\\.(html|css|js|svg)");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    private Assets() {}

    static Optional<Response> find(String path) throws IOException {
        Matcher name = NAME.matcher(path.isEmpty() ? "index.html" : path);
        if (!name.matches()) {
            return Optional.empty();
        }
        try (InputStream in = Assets.class.getResourceAsStream("/dreamlog/ops/ui/" + name.group())) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(new Response(
                            200, requireNonNull(TYPES.get(name.group(1))), new String(in.readAllBytes(), UTF_8)));
        }
    }
}
