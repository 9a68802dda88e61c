import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  build: {
    // The server's content security policy allows no font from a data: address.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
  },
});
