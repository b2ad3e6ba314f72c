import { gzipAsync } from "@gfx/zopfli";
import { defineConfig } from "vite";
import { compression, defineAlgorithm } from "vite-plugin-compression2";
import { VitePWA } from "vite-plugin-pwa";

/** The first answer waits for these files, so they are worth the slow way to a smaller gzip. */
const FIRST_FILES = /(small.*\.wasm|-2p-.*\.zdt|\.js|\.css)$/;
const zopfli = defineAlgorithm(async (bytes) =>
  Buffer.from(await gzipAsync(bytes as Buffer, { numiterations: 5 })),
);

export default defineConfig({
  // Every address is relative, so that the page runs from any folder.
  base: "./",
  build: { assetsInlineLimit: 0 },
  worker: { format: "es" },
  plugins: [
    VitePWA({
      // A new version waits until every tab is closed, so it never interrupts a game.
      registerType: "prompt",
      injectRegister: false,
      workbox: {
        // The large tables are left out: the solver's worker keeps those that it needs.
        globPatterns: ["**/*.{html,js,css,wasm,woff2,svg}", "**/*-2p-*.zdt"],
        maximumFileSizeToCacheInBytes: 4_000_000,
        clientsClaim: true,
        // The page has one address, and other things may live in its folder.
        navigateFallback: null,
        ignoreURLParametersMatching: [/.*/],
      },
      includeManifestIcons: false,
      manifest: {
        name: "Zombie Dice Coach",
        short_name: "Dice Coach",
        description: "Should I roll? An unofficial coach and score pad for Zombie Dice.",
        theme_color: "#121711",
        background_color: "#121711",
        icons: [
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
        ],
      },
    }),
    // For hosts that send a `.gz` file where there is one, as `npm start` does.
    compression({ algorithms: ["gzip"], include: /\.(wasm|zdt)$/, exclude: FIRST_FILES }),
    compression({ algorithms: [zopfli], include: FIRST_FILES, filename: "[path][base].gz" }),
  ],
});
