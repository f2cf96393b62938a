"""The proxy through which a launched browser reaches the network, for as long as it is guarded."""
