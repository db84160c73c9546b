"""What bench/instructions.py knows of SPIR-V."""
