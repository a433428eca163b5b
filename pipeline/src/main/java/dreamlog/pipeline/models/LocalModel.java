package dreamlog.pipeline.models;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.models.Ending.Next;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A model behind an OpenAI-compatible server on this machine. */
public final class LocalModel {
    public static final String PROVIDER = "local";

    /** The variable that holds the key of a server that wants one. */
    public static final String KEY = "DREAMLOG_LOCAL_API_KEY";

    private final Wire wire = new Wire();
    private final URI root;
    private final String model;
    private final @Nullable String key;

    /** People give the server's root, its {@code /v1} or a whole endpoint. */
    public LocalModel(String url, String model, @Nullable String key) {
        this.key = key;
        root = URI.create(url.strip().replaceFirst("(/v1(/systemone|/chat/completions)?)?/*$", "") + "/");
        this.model = model.strip();
    }

    public String host() {
        return root.getAuthority();
    }

    public URI address(boolean chat) {
        return root.resolve(chat ? "v1/chat/completions" : "v1/systemone");
    }

    /** One attempt at a chat completion. Ask for an {@link #objection} before the first. */
    public Optional<Wire.Response> chat(ObjectNode request, Duration limit, int maxBytes) {
        return wire.post(address(true), key, request.put("model", model), limit, maxBytes);
    }

    /** Why no text may be sent: it would leave this machine, or the server cannot say. */
    public Optional<Ending> objection(boolean chat, Duration limit) {
        if (!onLoopback()) {
            return Optional.of(new Ending(Outcome.FAIL_NET, Next.OFF));
        }
        return chat ? forwarding(limit) : Optional.empty();
    }
    /** A hosts file can point even {@code localhost} elsewhere. */
    private boolean onLoopback() {
        try {
            return Arrays.stream(InetAddress.getAllByName(root.getHost())).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Ollama forwards chat to its cloud under any name that a cloud model was copied to. Only its list of models tells. */
    private Optional<Ending> forwarding(Duration limit) {
        Optional<Wire.Response> list =
                wire.exchange(HttpRequest.newBuilder(root.resolve("api/tags")), key, limit, TextFiles.MIB);
        if (list.isEmpty()) {
            return Optional.of(new Ending(Outcome.FAIL_NET, Next.DONE));
        }
        for (JsonNode listed : list.get().body().path("models")) {
            String known = listed.path("name").asText();
            boolean ours = known.equalsIgnoreCase(model) || known.equalsIgnoreCase(model + ":latest");
            if (ours && !listed.path("remote_host").asText("").isEmpty()) {
                return Optional.of(new Ending(Outcome.CLOUD_MODEL, Next.OFF));
            }
        }
        return Optional.empty();
    }
}
