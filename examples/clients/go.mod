// Keeps Go tools out of node_modules.
module interlock/examples/clients

go 1.26.0
