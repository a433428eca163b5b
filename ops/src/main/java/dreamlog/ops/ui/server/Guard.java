package dreamlog.ops.ui.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides who is let in. The token keeps out other users of the machine; the Host check, a site that has pointed its
 * own name at loopback; the Origin check, any other page in the same browser.
 *
 * <p>The token is the first part of every path and no cookie, since a cookie would go to every port of the host.
 */
final class Guard {
    private static final int TOKEN_BYTES = 24;
    private static final int HTTP_PORT = 80;

    private final String prefix;
    private final Set<String> hosts = new HashSet<>();

    Guard(int port) {
        byte[] token = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(token);
        prefix = "/" + HexFormat.of().formatHex(token) + "/";
        for (String name : List.of("127.0.0.1", "localhost")) {
            hosts.add(port == HTTP_PORT ? name : name + ":" + port);
        }
    }

    String prefix() {
        return prefix;
    }

    /** The path after the token; empty if the request is refused. */
    Optional<String> admit(String method, String path, Headers headers) {
        List<String> host = headers.getOrDefault("Host", List.of());
        if (host.size() != 1 || !hosts.contains(host.get(0))) {
            return Optional.empty();
        }
        // A browser leaves Origin out of a page's own GET, and never out of a POST.
        List<String> origin = headers.getOrDefault("Origin", List.of());
        boolean ownPage = origin.isEmpty() ? method.equals("GET") : origin.equals(List.of("http://" + host.get(0)));
        String given = path.substring(0, Math.min(path.length(), prefix.length()));
        return ownPage && MessageDigest.isEqual(prefix.getBytes(UTF_8), given.getBytes(UTF_8))
                ? Optional.of(path.substring(prefix.length()))
                : Optional.empty();
    }
}
