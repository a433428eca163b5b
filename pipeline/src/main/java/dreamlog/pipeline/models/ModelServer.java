package dreamlog.pipeline.models;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dreamlog.events.BadUsage;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.models.Ending.Next;
import dreamlog.projections.settings.LocalServer;
import dreamlog.projections.settings.Setting;
import dreamlog.projections.settings.Settings;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One model at one HTTP address, for the reader and the judge alike. It is no record, so that nothing prints the key. */
public final class ModelServer {
    public static final String LOCAL = "local";

    /** The variable that holds the key of a local server that wants one. */
    public static final String LOCAL_KEY = "DREAMLOG_LOCAL_API_KEY";

    private static final String CHAT = "/v1/chat/completions";

    private final Wire wire = new Wire();
    private final URI address;
    private final String model;
    private final boolean local;
    private final @Nullable String key;

    private ModelServer(URI address, String model, boolean local, Optional<ApiKey> key) {
        this.address = address;
        this.model = model;
        this.local = local;
        this.key = key.map(ApiKey::value).orElse(null);
    }

    public static ModelServer hosted(URI address, String model, Optional<ApiKey> key) {
        return new ModelServer(address, model, false, key);
    }

    /** The one on this machine that two settings name. People give its root, its {@code /v1} or a whole endpoint. */
    public static ModelServer local(Context context, Setting url, Setting model, boolean chat) {
        Settings settings = context.settings();
        LocalServer.problem(settings, url, model).ifPresent(problem -> {
            throw new BadUsage(problem);
        });
        String root = settings.text(url).strip().replaceFirst("(/v1(/systemone|/chat/completions)?)?/*$", "");
        return new ModelServer(
                URI.create(root + (chat ? CHAT : "/v1/systemone")),
                settings.text(model).strip(),
                true,
                ApiKey.find(List.of(LOCAL_KEY), context));
    }

    public URI address() {
        return address;
    }

    public String model() {
        return model;
    }

    public boolean isLocal() {
        return local;
    }

    public boolean lacksKey() {
        return !local && key == null;
    }

    public boolean revealsKey(String text) {
        return key != null && text.contains(key);
    }

    /** One attempt; empty if no whole response came in time. Ask for an {@link #objection} before the first. */
    public Optional<Wire.Response> post(ObjectNode request, Duration limit, int maxBytes) {
        return wire.post(address, key, request.put("model", model), limit, maxBytes);
    }

    /** Why no text may be sent to a local server: it would leave this machine, or the server cannot say. */
    public Optional<Ending> objection(Duration limit) {
        if (local && !onLoopback()) {
            return Optional.of(new Ending(Outcome.FAIL_NET, Next.OFF));
        }
        return local && address.getPath().endsWith(CHAT) ? forwarding(limit) : Optional.empty();
    }

    /** A hosts file can point even {@code localhost} elsewhere. */
    private boolean onLoopback() {
        try {
            return Arrays.stream(InetAddress.getAllByName(address.getHost())).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Ollama forwards chat to its cloud under any name that a cloud model was copied to. Only its list of models tells. */
    private Optional<Ending> forwarding(Duration limit) {
        Optional<Wire.Response> list =
                wire.exchange(HttpRequest.newBuilder(address.resolve("../../api/tags")), key, limit, TextFiles.MIB);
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
