package dreamlog.ops.hermes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dreamlog.ops.reader.ProviderCases;
import dreamlog.pipeline.hermes.BridgeProcess;
import dreamlog.pipeline.home.Context;
import dreamlog.pipeline.home.Home;
import dreamlog.pipeline.home.TextFiles;
import dreamlog.pipeline.reader.Model;
import dreamlog.projections.rendering.Json;
import dreamlog.projections.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The providers' cases through the real bridge, and what Hermes's config says about the reader's model. */
@Tag("hermes")
@Timeout(300)
class ProvidersIT extends ProviderCases {
    private static final String ROUTING = "provider_routing: {data_collection: deny, only: [acme], ignore: [leaky]}\n";

    @Override
    protected void connect(String more) throws IOException {
        home.configure("\"apply\": {\"mode\": \"ask\"}, \"reader\": {\"mode\": \"on\"" + more + "}");
        hermesConfig(custom(), "");
        try (Stream<Path> files = Files.list(Path.of("plugin"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                home.write("plugins/dreamlog/" + file.getFileName(), Files.readString(file));
            }
        }
        cli.environment.putAll(new Programs(scratch).environment);
        cli.environment.put("HERMES_DISABLE_LAZY_INSTALLS", "1");
        cli.environment.put(
                "OUTSIDE_HOSTS", scratch.resolve("outside-hosts.txt").toString());
        home.write(
                BridgeProcess.commandFile(new Home(root)).toString(),
                Json.line(Json.strings(
                        List.of(RealHermes.PYTHON.toString(), "-m", "hermes_cli.main", BridgeProcess.SUBCOMMAND))));
    }

    @AfterEach
    void noOutsideHostWasWanted() {
        assertThat(TextFiles.read(scratch.resolve("outside-hosts.txt"), TextFiles.MIB)
                        .orElse(""))
                .isEmpty();
    }

    private String custom() {
        return "provider: custom, default: main-model, api_key: main-key, base_url: \"" + model.url() + "\"";
    }

    private void hermesConfig(String main, String more) {
        home.write("config.yaml", """
                model: {%s}
                memory: {provider: holographic}
                plugins: {enabled: [dreamlog]}
                model_catalog: {enabled: false}
                security: {allow_lazy_installs: false, tirith_enabled: false}
                %s
                """.formatted(main, more));
    }

    private static JsonNode json(String text) {
        return Settings.json(text.replace('\'', '"')).orElseThrow();
    }

    @Test
    void everyRequestToOpenRouterCarriesTheOwnersRouting() {
        home.write(".env", "OPENROUTER_API_KEY=router-key\nOPENROUTER_BASE_URL=" + model.url() + "\n");
        hermesConfig(
                "provider: openrouter, default: acme/large",
                ROUTING + "auxiliary: {dreamlog: {extra_body: {provider: {ignore: [slow], data_collection: allow}}}}");
        model.quirk = call -> call.body().has("max_tokens") ? error(400, "Unknown field") : null;
        chat(1, 1);
        assertAllRead(1);
        assertThat(model.calls)
                .hasSizeGreaterThan(2)
                .allSatisfy(call -> assertThat(call.body().path("provider"))
                        .isEqualTo(json("{'only': ['acme'], 'ignore': ['leaky', 'slow'], 'data_collection': 'deny'}")));
    }

    @Test
    void theReadersOwnSlotIsHonoured() {
        hermesConfig(
                custom() + ", api_mode: codex_responses",
                ROUTING
                        + "auxiliary: {dreamlog: {model: small, api_mode: chat_completions, reasoning_effort: low, timeout: 77,"
                        + " extra_body: {seed: 7, max_tokens: 999}}}");
        chat(1, 1);
        assertAllRead(1);
        JsonNode body = model.calls.get(0).body();
        assertThat(body.toString())
                .contains("\"model\":\"small\"", "\"seed\":7", "\"max_tokens\":999", "effort\":\"low\"", "\"deny\"");
        assertThat(model.calls.get(0).authorization()).isEqualTo("Bearer main-key");
        Context context = cli.context(cli.now, point -> {});
        try (BridgeProcess bridge = new BridgeProcess(context)) {
            assertThat(Model.of(context, bridge).address().timeout()).hasSeconds(77);
        }
    }

    /** This provider speaks Anthropic's format for one family of models, and chat completions for others. */
    @Test
    void theWireFormatFollowsTheReadersModel() {
        home.write(".env", "OPENCODE_ZEN_API_KEY=zen-key\nOPENCODE_ZEN_BASE_URL=" + model.url() + "\n");
        hermesConfig("provider: opencode-zen, default: claude-sonnet-4-5", "auxiliary: {dreamlog: {model: glm-5}}");
        chat(1, 1);
        assertAllRead(1);
        assertThat(model.calls.get(0).body().path("model").asText()).isEqualTo("glm-5");
    }

    @Test
    void aProviderNamedAloneIsNotAskedForTheMainModel() {
        home.write(".env", "OPENCODE_GO_API_KEY=go-key\nOPENCODE_GO_BASE_URL=" + model.url() + "\n");
        hermesConfig(custom(), ROUTING + "auxiliary: {dreamlog: {provider: opencode-go}}");
        chat(1, 1);
        assertAllRead(1);
        assertThat(model.calls.get(0).authorization()).isEqualTo("Bearer go-key");
        assertThat(model.calls.get(0).body().toString()).doesNotContain("main-model", "data_collection");
    }
}
