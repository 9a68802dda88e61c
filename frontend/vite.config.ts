import { cpSync } from "node:fs";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

/** pdf.js fetches these by name, when a PDF needs one. */
const pdfData: Plugin = {
  name: "pdf-data",
  writeBundle({ dir }) {
    for (const folder of ["cmaps", "standard_fonts", "wasm"]) {
      const from = new URL(`node_modules/pdfjs-dist/${folder}`, import.meta.url);
      cpSync(from, `${dir}/pdfjs/${folder}`, { recursive: true });
    }
  },
};

export default defineConfig({
  plugins: [react(), tailwindcss(), pdfData],
  build: {
    // The server's content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1500,
  },
});
