# Excalidraw asks for a converter that falls back to images with a recent Mermaid.
overrides:
  "@excalidraw/mermaid-to-excalidraw": 3.6.0
